"""Run one job's PyTorch peer, `jobs/NAME.py`, and print the outcome as JSON.

A job has `run(model, encode, rows, **settings)`, and `tune` with the same first arguments if it has settings to
choose. An order without settings asks for those; one with settings is timed.
"""

import importlib
import json
import sys
import time

import tokenizers
import torch
import transformers

order = json.loads(sys.argv[1])
job = importlib.import_module(f"jobs.{order['job']}")
torch.set_num_threads(order["threads"])

name, _, revision = order["model"].partition("@")
model = transformers.AutoModelForCausalLM.from_pretrained(name, revision=revision or None, dtype=torch.float32)
model.eval().requires_grad_(False)
model.config.use_cache = False
if order["device"] != "cpu":
    torch.set_default_device(torch.accelerator.current_accelerator())
    model.to(torch.get_default_device())
tokenizer = tokenizers.Tokenizer.from_file(transformers.utils.cached_file(name, "tokenizer.json", revision=revision or None))
with open(order["input"], encoding="utf-8") as file:
    rows = [json.loads(line) for line in file]


def encode(text):
    start = [] if order["bos"] is None else [order["bos"]]
    return start + tokenizer.encode(text, add_special_tokens=False).ids


# The weights are mapped from their file, and one pass reads them in. That counts as loading.
with torch.inference_mode():
    model(torch.zeros(1, 4, dtype=torch.long)).logits.cpu()

settings = order["settings"]
if settings is None:
    print(json.dumps(job.tune(model, encode, rows) if hasattr(job, "tune") else {}))
else:
    start = time.perf_counter()
    answer = job.run(model, encode, rows, **settings).cpu()
    seconds = time.perf_counter() - start
    answer.numpy().tofile(order["answerFile"])
    versions = f"PyTorch {torch.__version__} on {model.device}, transformers {transformers.__version__}"
    print(json.dumps({"seconds": seconds, "versions": versions}))
