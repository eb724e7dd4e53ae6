"""The logit lens on one prompt: the top token's probability at each layer and position."""

import torch
from modules import final_norm


@torch.inference_mode()
def run(model, encode, rows):
    _, *inner, last = model.base_model(torch.tensor([encode(rows[0]["text"])]), output_hidden_states=True).hidden_states
    normed = torch.cat([final_norm(model)(torch.cat(inner)), last])
    return model.get_output_embeddings()(normed).softmax(-1).amax(-1)
