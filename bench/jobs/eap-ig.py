"""EAP-IG on GPT-2. As in TransformerLens, each head reads its own copy of the stream for each of q, k and v."""

import torch
import torch.nn.functional as F
from pairs import Pairs

SHARES = (0, 0.2, 0.4, 0.6, 0.8)


def sent(pairs, tokens):
    """What each source writes: `[sources, prompts × positions × width]`."""
    body = pairs.model.transformer
    modules = [module for block in body.h for module in (block.attn.c_proj, block.mlp.dropout)]
    _, seen = pairs.inputs_of(modules, tokens)
    parts = [body.wte(tokens)[None]]
    for block, z, mlp in zip(body.h, seen[::2], seen[1::2]):
        heads = block.attn.num_heads
        weight = block.attn.c_proj.weight.unflatten(0, (heads, -1))
        parts += [torch.einsum("bphe,hed->hbpd", z.unflatten(-1, (heads, -1)), weight), mlp[None]]
    return torch.cat(parts).flatten(1)


def gradients(pairs, stream):
    """The metric's gradient at each layer's q, k and v inputs and its MLP's, and at last at the logits' input."""
    body, inputs = pairs.model.transformer, []

    def read(values):
        inputs.append(values.clone())
        return inputs[-1]

    for block in body.h:
        attention, heads = block.attn, block.attn.num_heads
        copies = block.ln_1(read(stream.expand(3 * heads, *stream.shape)))
        weight, bias = (part.unflatten(-1, (3 * heads, -1)) for part in (attention.c_attn.weight, attention.c_attn.bias))
        projected = torch.einsum("hbpd,dhe->bhpe", copies, weight) + bias[:, None]
        z = F.scaled_dot_product_attention(*projected.chunk(3, 1), is_causal=True)
        stream = stream + attention.c_proj(z.transpose(1, 2).flatten(2))
        stream = stream + block.mlp(block.ln_2(read(stream[None])[0]))
    logits = pairs.model.lm_head(body.ln_f(read(stream[None])[0][pairs.ends]))
    return torch.autograd.grad(pairs.logit_diff(logits) * len(logits), inputs)


def run(model, encode, rows, batch):
    body, heads = model.transformer, model.config.n_head
    reaches = [1 + layer * (heads + 1) + more for layer in range(len(body.h)) for more in (0, heads)]
    reaches.append(1 + len(body.h) * (heads + 1))
    scores = [0] * len(reaches)
    for start in range(0, len(rows), batch):
        pairs = Pairs(model, encode, rows[start : start + batch])
        difference = sent(pairs, pairs.clean) - sent(pairs, pairs.corrupt)
        clean, corrupt = body.wte(pairs.clean), body.wte(pairs.corrupt)
        positions = body.wpe.weight[: clean.shape[1]]
        for share in SHARES:
            found = gradients(pairs, (corrupt.lerp(clean, share) + positions).requires_grad_())
            scores = [total + own.flatten(1) @ difference[:reach].T for total, own, reach in zip(scores, found, reaches)]
    return torch.cat([own.flatten() for own in scores]) / (len(SHARES) * len(rows))
