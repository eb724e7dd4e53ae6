"""Where transformers keeps the parts that the peers hook."""


def blocks(model):
    return model.base_model.h if hasattr(model.base_model, "h") else model.base_model.layers


def attention_output(block):
    """The projection whose input is the heads' z, side by side."""
    names = ("attn.c_proj", "self_attn.o_proj", "attention.dense")
    return next(module for name, module in block.named_modules() if name in names)


def final_norm(model):
    body = model.base_model
    return next(getattr(body, name) for name in ("ln_f", "final_layer_norm", "norm") if hasattr(body, name))
