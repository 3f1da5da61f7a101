"""PyTorch in eager mode, with its fused Adam."""

from itertools import pairwise

import torch
from torch import nn
from workload import RATES

ACTIVATIONS = {"logsig": nn.Sigmoid, "tansig": nn.Tanh, "relu": nn.ReLU}


class Recurrent(nn.Module):
    def __init__(self, cell, width, units, outputs):
        super().__init__()
        self.cell = (nn.LSTM if cell == "lstm" else nn.RNN)(width, units, batch_first=True)
        self.exit = nn.Linear(units, outputs)

    def forward(self, inputs):
        history, _ = self.cell(inputs)
        return self.exit(history)


def feedforward(work):
    net = nn.Sequential()
    for fan_in, units in pairwise(work.sizes):
        if len(net):
            net.append(ACTIVATIONS[work.activation]())
        net.append(nn.Linear(fan_in, units))
    return net


def prepare(work, inputs, targets):
    inputs, targets = torch.as_tensor(inputs), torch.as_tensor(targets)
    net = Recurrent(work.cell, *work.sizes) if work.cell else feedforward(work)
    loss = nn.functional.mse_loss if work.cell else nn.functional.cross_entropy

    @torch.inference_mode()
    def predict():
        for _ in range(work.epochs):
            torch.softmax(net(inputs), dim=1)

    if not work.descends:
        return predict
    if work.trainer == "adam":
        rule = torch.optim.Adam(net.parameters(), lr=RATES["adam"], fused=True)
    else:
        rule = torch.optim.SGD(net.parameters(), lr=RATES["gd"])

    def batches():
        if work.full_batch:
            return [(inputs, targets)]
        shuffled = torch.randperm(work.rows).split(work.batch)
        return ((inputs[picked], targets[picked]) for picked in shuffled)

    def fit():
        for _ in range(work.epochs):
            for some_inputs, some_targets in batches():
                rule.zero_grad()
                loss(net(some_inputs), some_targets).backward()
                rule.step()
        return net.state_dict()

    return fit
