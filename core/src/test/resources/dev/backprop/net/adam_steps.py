"""Takes AdamW steps in PyTorch on each job of a JSON file, and prints the losses and weights."""

import json
import sys
from pathlib import Path

import torch
from torch import nn

torch.set_default_dtype(torch.float64)


def build(kind, inputs, hidden, outputs):
    """The forward function, and for each of our blocks its bias and its weight matrices."""
    head = nn.Linear(hidden, outputs)
    last = [head.bias, head.weight]
    if kind == "dense":
        first = nn.Linear(inputs, hidden)
        return lambda x: head(first(x).relu()), [[first.bias, first.weight], last]
    cell = {"elman": nn.RNN, "gru": nn.GRU, "lstm": nn.LSTM}[kind](inputs, hidden, batch_first=True)
    if kind == "gru":
        blocks = [[cell.bias_ih_l0, cell.weight_ih_l0], [cell.bias_hh_l0, cell.weight_hh_l0]]
    else:
        nn.init.zeros_(cell.bias_hh_l0)
        blocks = [[cell.bias_ih_l0, cell.weight_ih_l0, cell.weight_hh_l0]]
    return lambda x: head(cell(x)[0]), [*blocks, last]


def train(job):
    inputs, hidden, outputs = job["sizes"]
    forward, blocks = build(job["kind"], inputs, hidden, outputs)
    parameters = [parameter for block in blocks for parameter in block]
    starts = torch.tensor(job["weights"]).split([p.numel() for p in parameters])
    with torch.no_grad():
        for parameter, start in zip(parameters, starts, strict=True):
            parameter.copy_(start.reshape(parameter.t().shape).t())
    groups = [
        {"params": [p for p in parameters if p.dim() == 2], "weight_decay": 0.1},
        {"params": [p for p in parameters if p.dim() == 1], "weight_decay": 0},
    ]
    optimizer = torch.optim.AdamW(groups, lr=0.01)
    x = torch.tensor(job["inputs"]).reshape(-1, job["steps"], inputs)
    t = torch.tensor(job["targets"]).reshape(-1, outputs)
    measure = nn.CrossEntropyLoss() if job["kind"] == "dense" else nn.MSELoss()
    losses = []
    for _ in range(10):
        optimizer.zero_grad()
        loss = measure(forward(x).reshape(-1, outputs), t)
        loss.backward()
        optimizer.step()
        losses.append(loss.item())
    return losses + torch.cat([p.t().flatten() for p in parameters]).tolist()


print(json.dumps([train(job) for job in json.loads(Path(sys.argv[1]).read_text())]))
