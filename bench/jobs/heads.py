"""Put a head's clean z into the corrupt run: all prompts in one batch, and one forward pass a head.

Every pass costs the same, so only one head in `stride` is patched, and the time is scaled up.
"""

import torch
from modules import attention_output, blocks
from torch.nn.utils.rnn import pad_sequence


@torch.inference_mode()
def run(model, encode, rows, unembed, stride):
    # Padding is on the right, where causal attention needs no mask.
    clean, corrupt = (
        pad_sequence([torch.tensor(encode(row[key])) for row in rows], batch_first=True) for key in ("clean", "corrupt")
    )
    last = torch.tensor([len(encode(row["clean"])) - 1 for row in rows])
    # After a newline, so that SentencePiece adds no space of its own.
    pairs = torch.tensor([[encode("\n" + row[key][0])[-1] for key in ("answers", "distractors")] for row in rows])
    softcap = getattr(model.config, "final_logit_softcapping", None)

    def logit_diff(tokens):
        ends = torch.arange(len(rows)), last
        if unembed == "all":
            logits = model(tokens).logits[ends].gather(1, pairs)
        else:
            logits = model.get_output_embeddings()(model.base_model(tokens).last_hidden_state[ends]).gather(1, pairs)
            logits = softcap * torch.tanh(logits / softcap) if softcap else logits
        return (logits[:, 0] - logits[:, 1]).mean()

    projections = [attention_output(block) for block in blocks(model)]
    clean_z = []
    hooks = [module.register_forward_pre_hook(lambda _, inputs: clean_z.append(inputs[0])) for module in projections]
    clean_diff = logit_diff(clean)
    for hook in hooks:
        hook.remove()
    corrupt_diff = logit_diff(corrupt)

    heads = model.config.num_attention_heads
    recovery = []
    for layer, (module, z) in enumerate(zip(projections, clean_z)):
        size = z.shape[-1] // heads
        for head in range(layer % stride, heads, stride):
            columns = slice(head * size, (head + 1) * size)

            def patch(_, inputs):
                inputs[0][..., columns] = z[..., columns]

            with module.register_forward_pre_hook(patch):
                recovery.append((logit_diff(corrupt) - corrupt_diff) / (clean_diff - corrupt_diff))
    return torch.stack([clean_diff, corrupt_diff, *recovery])
