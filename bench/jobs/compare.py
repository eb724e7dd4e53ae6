"""Rank each probe in the logit, fitted and shifted lanes and in 20 spectrum draws. It makes no intervals."""

import torch
from modules import blocks, final_norm
from safetensors.torch import load_file
from torch.nn.utils.rnn import pad_sequence


def haar(width):
    q, r = torch.linalg.qr(torch.randn(width, width))
    return q * r.diagonal().sign()


@torch.inference_mode()
def run(model, encode, rows):
    maps = load_file(rows[0]["transport"], device=str(model.device))
    # A text that is one row's prompt and another's control is run and scored once.
    texts = sorted({row[side] for row in rows for side in ("clean", "control")}, key=len)
    sides = torch.tensor([[texts.index(row[side]) for row in rows] for side in ("clean", "control")])
    probes = torch.tensor([row["probes"][0] for row in rows])

    parts = []
    for start in range(0, len(texts), 32):
        sequences = [torch.tensor(encode(text)) for text in texts[start : start + 32]]
        every = model.base_model(pad_sequence(sequences, batch_first=True), output_hidden_states=True).hidden_states
        last = torch.arange(len(sequences)), torch.tensor([len(each) - 1 for each in sequences])
        parts.append(torch.stack([each[last] for each in every[1 : len(blocks(model))]]))
    states = torch.cat(parts, 1)
    norm = final_norm(model)

    def gain(normed_at):
        ranks = []
        for layer, state in enumerate(states):
            scores = model.get_output_embeddings()(normed_at(state, maps[f"J.{layer}"]))
            ranks.append((scores[sides] >= scores[sides, probes][..., None]).sum(-1, dtype=torch.int32))
        prompt, control = torch.stack(ranks).amin(0)
        return (control / prompt).log2().mean()

    logit, fitted = gain(lambda h, _: norm(h)), gain(lambda h, J: norm(h @ J.T))
    shifted = gain(lambda h, J: norm(h) + (norm(h @ J.T) - norm(h))[sides[1]].mean(0))
    for _ in range(20):
        gain(lambda h, J: norm(h @ haar(len(J)) @ J.T @ haar(len(J))))
    return torch.stack([logit, fitted, fitted - logit, fitted - shifted])
