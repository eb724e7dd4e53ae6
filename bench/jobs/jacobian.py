"""The Jacobian of one sequence, by batched backward passes. Each gives `batch` rows of every layer's matrix."""

import time

import torch
from modules import blocks

TOKENS = 128
VALID = slice(16, TOKENS - 1)
BATCHES = (1, 2, 4, 8, 16, 32, 64, 128, 256)
ROWS_TO_TUNE_ON = 16


def backward_from(model, encode, rows, batch, vmap):
    """Run forward once, on one sequence for vmap or else on `batch` copies, and return the backward pass."""
    tokens = encode(rows[0]["text"])[:TOKENS]
    assert len(tokens) == TOKENS
    # The fused attention kernel has no rule for vmap.
    model.set_attn_implementation("eager" if vmap else "sdpa")
    streams = []

    def keep(_, __, stream):
        streams.append(stream.requires_grad_())

    hooks = [block.register_forward_hook(keep) for block in blocks(model)]
    model.base_model(torch.tensor([tokens] * (1 if vmap else batch)))
    for hook in hooks:
        hook.remove()
    *sources, target = streams
    width = target.shape[-1]

    def backward(first):
        cotangent = torch.zeros(batch, TOKENS, width)
        cotangent[torch.arange(batch), VALID, (first + torch.arange(batch)) % width] = 1
        gradients = torch.autograd.grad(
            target, sources, cotangent[:, None] if vmap else cotangent, retain_graph=True, is_grads_batched=vmap
        )
        return torch.stack([gradient.reshape(batch, TOKENS, width)[:, VALID].mean(1) for gradient in gradients])

    return backward


def run(model, encode, rows, batch, vmap):
    width = model.config.hidden_size
    backward = backward_from(model, encode, rows, batch, vmap)
    return torch.cat([backward(first) for first in range(0, width, batch)], dim=1)[:, :width]


def tune(model, encode, rows):
    """Time a few passes of each kind, and take the quickest when scaled up to the whole fit."""
    width = model.config.hidden_size

    def seconds(batch, vmap):
        start = time.perf_counter()
        backward = backward_from(model, encode, rows, batch, vmap)
        forward = time.perf_counter() - start
        passes = []
        for _ in range(max(2, ROWS_TO_TUNE_ON // batch)):
            start = time.perf_counter()
            backward(0).cpu()
            passes.append(time.perf_counter() - start)
        return forward + min(passes) * -(-width // batch)

    trials = []
    for vmap in (False, True):
        best = float("inf")
        for batch in BATCHES:
            taken = seconds(batch, vmap)
            trials.append((taken, batch, vmap))
            best = min(best, taken)
            # Past the best size, larger batches only take more memory.
            if taken > 1.1 * best:
                break
    _, batch, vmap = min(trials)
    return {"batch": batch, "vmap": vmap}
