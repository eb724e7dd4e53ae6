"""Put a clean activation into the corrupt run: all prompts in one batch, and one forward pass a cell.

Every pass costs the same, so only one cell in `stride` is patched, and the time is scaled up.
"""

import torch
from modules import attention_output, blocks
from pairs import Pairs


@torch.inference_mode()
def run(model, encode, rows, sites, unembed, stride):
    pairs = Pairs(model, encode, rows)
    modules = [attention_output(block) if sites == "heads" else block for block in blocks(model)]
    logits, donors = pairs.inputs_of(modules, pairs.clean, unembed)
    clean = pairs.logit_diff(logits)
    corrupt = pairs.logit_diff(pairs.logits(pairs.corrupt, unembed))

    def by_column(values):
        return values.unflatten(-1, (model.config.num_attention_heads, -1)).movedim(2, 0) if sites == "heads" else values.movedim(1, 0)

    recovery = []
    for layer, (module, donor) in enumerate(zip(modules, donors)):
        for column in range(layer % stride, len(by_column(donor)), stride):

            def patch(_, inputs):
                by_column(inputs[0])[column] = by_column(donor)[column]

            with module.register_forward_pre_hook(patch):
                recovery.append((pairs.logit_diff(pairs.logits(pairs.corrupt, unembed)) - corrupt) / (clean - corrupt))
    return torch.stack([clean, corrupt, *recovery])
