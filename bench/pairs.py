"""Clean and corrupt prompts as one batch each. Padding is on the right, where causal attention needs no mask."""

import torch
from torch.nn.utils.rnn import pad_sequence


class Pairs:
    def __init__(self, model, encode, rows):
        self.model = model
        self.clean, self.corrupt = (
            pad_sequence([torch.tensor(encode(row[key])) for row in rows], batch_first=True)
            for key in ("clean", "corrupt")
        )
        self.ends = torch.arange(len(rows)), torch.tensor([len(encode(row["clean"])) - 1 for row in rows])
        # After a newline, so that SentencePiece adds no space of its own.
        self.scored = torch.tensor([[encode("\n" + row[key][0])[-1] for key in ("answers", "distractors")] for row in rows])

    def logits(self, tokens, unembed="last"):
        """At each prompt's last position."""
        if unembed == "all":
            return self.model(tokens).logits[self.ends]
        logits = self.model.get_output_embeddings()(self.model.base_model(tokens).last_hidden_state[self.ends])
        softcap = getattr(self.model.config, "final_logit_softcapping", None)
        return softcap * torch.tanh(logits / softcap) if softcap else logits

    def logit_diff(self, logits):
        answer, distractor = logits.gather(1, self.scored).T
        return (answer - distractor).mean()

    def inputs_of(self, modules, tokens, unembed="last"):
        """One run's logits, and what each of the modules read in it."""
        seen = []
        hooks = [module.register_forward_pre_hook(lambda _, inputs: seen.append(inputs[0])) for module in modules]
        logits = self.logits(tokens, unembed)
        for hook in hooks:
            hook.remove()
        return logits, seen
