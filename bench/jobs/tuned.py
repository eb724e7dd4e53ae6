"""Train each layer's translator as tuned-lens does, and measure the held-out KL once, at the end."""

import torch
import torch.nn.functional as F
from modules import blocks, final_norm

MOMENTUM = 0.9


def run(model, _, rows):
    schedule, width, head = rows[0], model.config.hidden_size, model.get_output_embeddings()
    translators = [torch.nn.Linear(width, width) for _ in blocks(model)[1:]]
    parameters = [torch.nn.init.zeros_(each) for translator in translators for each in translator.parameters()]
    optimizer = torch.optim.SGD(parameters, lr=1 - MOMENTUM, momentum=MOMENTUM, nesterov=True)
    total = sum(len(each["steps"]) for each in schedule["rounds"])
    decay = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda step: 1 - step / total)

    def states_of(sequences):
        every = model.base_model(torch.tensor(sequences)[:, :-1], output_hidden_states=True).hidden_states
        return torch.stack(every[1:])[:, :, schedule["skip"] :].flatten(1, 2)

    def divergences(states):
        wanted = head(states[-1]).log_softmax(-1)
        for translator, state in zip(translators, states):
            own = head(final_norm(model)(state + translator(state))).log_softmax(-1)
            yield F.kl_div(own, wanted, reduction="batchmean", log_target=True)

    for each in schedule["rounds"]:
        states = states_of(each["sequences"])
        for step in each["steps"]:
            optimizer.zero_grad()
            for translator, loss in zip(translators, divergences(states[:, step])):
                loss.backward()
                torch.nn.utils.clip_grad_norm_(translator.parameters(), 1)
            optimizer.step()
            decay.step()
    with torch.no_grad():
        return torch.stack(list(divergences(states_of(schedule["heldOut"]))))
