"""Two forward passes a circuit: the clean prompts with other heads resampled, and the corrupt ones with its heads patched."""

import json
import re
from contextlib import ExitStack
from pathlib import Path

import torch
from modules import attention_output, blocks
from pairs import Pairs


@torch.inference_mode()
def run(model, encode, rows, files, unembed):
    pairs = Pairs(model, encode, rows)
    modules = [attention_output(block) for block in blocks(model)]
    clean_logits, clean_z = pairs.inputs_of(modules, pairs.clean, unembed)
    corrupt_logits, corrupt_z = pairs.inputs_of(modules, pairs.corrupt, unembed)
    clean, corrupt, expected = pairs.logit_diff(clean_logits), pairs.logit_diff(corrupt_logits), clean_logits.log_softmax(-1)
    heads = model.config.num_attention_heads

    def logits_with(tokens, donors, taken):
        with ExitStack() as hooks:
            for module, donor, own in zip(modules, donors, taken):
                mask = own.repeat_interleave(donor.shape[-1] // heads, -1)
                hook = lambda _, inputs, donor=donor, mask=mask: torch.where(mask, donor, inputs[0])
                hooks.enter_context(module.register_forward_pre_hook(hook))
            return pairs.logits(tokens, unembed)

    figures = []
    for file in files:
        inside = torch.zeros(len(modules), *pairs.clean.shape, heads, dtype=torch.bool)
        for node in json.loads(Path(file).read_text())["nodes"]:
            layer, head, label = re.fullmatch(r"a(\d+)\.h(\d+)@(.*)", node).groups()
            inside[int(layer), pairs.ends[0], [row["labelled"][label] for row in rows], int(head)] = True
        ablated = logits_with(pairs.clean, corrupt_z, ~inside)
        kl = (expected.exp() * (expected - ablated.log_softmax(-1))).sum(-1).mean()
        patched = pairs.logit_diff(logits_with(pairs.corrupt, clean_z, inside))
        figures += [pairs.logit_diff(ablated), kl, (patched - corrupt) / (clean - corrupt)]
    return torch.stack(figures)
