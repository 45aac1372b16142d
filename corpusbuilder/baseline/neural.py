"""The network behind `gru`, and its training."""

import copy
from collections.abc import Iterator
from time import process_time
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from corpusbuilder.baseline.arrays import Floats, Ints, rows_of
from corpusbuilder.settings.baseline import BaselineSettings

RARE = 0  # the embedding of every n-gram that training met too seldom; it stays zero
EMBEDDING, UNITS, LAYERS = 64, 128, 3
WINDOW, BATCH = 48, 160  # training reads short windows, since the CPU is quicker on wide batches
READING_WINDOW, READING_BATCH = 256, 128
LEARNING_RATE, WEIGHT_DECAY = 4e-3, 0.1
NGRAM_DROPOUT, DROPOUT = 0.3, 0.2
MIN_STEPS_PER_EPOCH = 10
PATIENCE = 3


class Inputs(NamedTuple):
    """Text `i` is `rows[edges[i]:edges[i + 1]]`: at each symbol, the embeddings of the n-grams ending there."""

    rows: Ints
    edges: Ints

    def windows(self, starts: Ints, length: int) -> tuple[Tensor, Tensor]:
        """Windows with time as their first axis, and where each still lies inside its text."""
        ends = self.edges[np.searchsorted(self.edges, starts, side="right")]
        length = min(length, (ends - starts).max())
        positions = starts + np.arange(length)[:, None]
        return torch.from_numpy(self.rows.take(positions, axis=0, mode="clip")), torch.from_numpy(
            positions < ends
        )


class Network(nn.Module):
    def __init__(self, embeddings: int, classes: int) -> None:
        super().__init__()
        self.embedding = nn.EmbeddingBag(embeddings, EMBEDDING, mode="sum")
        self.recurrence = nn.GRU(EMBEDDING, UNITS, LAYERS)
        self.output = nn.Linear(UNITS, classes)
        nn.init.normal_(self.embedding.weight, std=0.05)

    def forward(self, rows: Tensor) -> Tensor:
        """A vote for each class at each step."""
        rows = rows.to(self.output.weight.device)
        bags = rows.flatten(0, 1)
        present = functional.dropout((bags != RARE).float(), NGRAM_DROPOUT, self.training)
        steps = self.embedding(bags, per_sample_weights=present).unflatten(0, rows.shape[:2])
        if self.training and _has_fast_bfloat16(steps):
            halved = {name: weight.bfloat16() for name, weight in self.recurrence.named_parameters()}
            states = torch.func.functional_call(self.recurrence, halved, (steps.bfloat16(),))[0].float()
        else:
            states = self.recurrence(steps)[0]
        votes: Tensor = self.output(states)
        return votes

    @torch.no_grad()
    def votes(self, inputs: Inputs) -> Iterator[tuple[Ints, Floats]]:
        """Some of the symbols' positions and their votes, until all are read."""
        self.eval()
        spans = zip(inputs.edges[:-1], inputs.edges[1:], strict=True)
        starts = np.array([start for span in spans for start in range(*span, READING_WINDOW)], np.int64)
        for first in range(0, len(starts), READING_BATCH):
            batch = starts[first : first + READING_BATCH]
            rows, inside = inputs.windows(batch, READING_WINDOW)
            positions = batch + np.arange(len(rows))[:, None]
            yield positions[inside.numpy()], self(rows).cpu()[inside].numpy()

    def judge(self, inputs: Inputs) -> Floats:
        """Each text's votes, added up. Sureness grows with the square root of the length."""
        texts = rows_of(inputs.edges)
        totals = np.zeros((len(inputs.edges) - 1, self.output.out_features))
        for positions, votes in self.votes(inputs):
            np.add.at(totals, texts[positions], votes.astype(np.float64))
        return np.asarray(totals / np.sqrt(np.maximum(np.diff(inputs.edges), 1) * WINDOW)[:, None])


def _has_fast_bfloat16(tensor: Tensor) -> bool:
    capabilities = torch.cpu.get_capabilities()
    return tensor.is_cpu and bool(capabilities.get("avx512_bf16") or capabilities.get("amx_bf16"))


def teach(
    network: Network, train: tuple[Inputs, Ints], validation: tuple[Inputs, Ints], settings: BaselineSettings
) -> None:
    """Train until the epochs or the minutes are spent, or validation stops improving. The best epoch is kept."""
    inputs, classes = train
    class_at = torch.from_numpy(classes.take(rows_of(inputs.edges)))
    batch = int(np.clip(len(class_at) // (WINDOW * MIN_STEPS_PER_EPOCH), 8, BATCH))
    steps = max(len(class_at) // (WINDOW * batch), MIN_STEPS_PER_EPOCH)
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=WEIGHT_DECAY, fused=True)
    deadline = process_time() + 60 * settings.gru_minutes
    history: list[tuple[float, float]] = []
    for epoch in range(settings.gru_epochs):
        network.train()
        for step in range(epoch * steps, (epoch + 1) * steps):
            progress = (step + 1) / (settings.gru_epochs * steps + 1)
            optimizer.param_groups[0]["lr"] = LEARNING_RATE * min(progress * 50, 1 - progress)
            starts = torch.randint(len(class_at), (batch,))
            rows, inside = inputs.windows(starts.numpy(), WINDOW)
            votes = network(rows)
            pooled = (votes * inside.to(votes)[..., None]).sum(dim=0) / WINDOW
            optimizer.zero_grad()
            functional.cross_entropy(pooled, class_at[starts].to(pooled.device)).backward()
            optimizer.step()
            if process_time() > deadline:
                break
        history.append(_standing(network, *validation))
        print(epoch, history[-1], process_time(), flush=True)
        if history[-1] >= max(history):
            best = copy.deepcopy(network.state_dict())
        if process_time() > deadline or max(history) not in history[-PATIENCE - 1 :]:
            break
    network.load_state_dict(best)


def _standing(network: Network, inputs: Inputs, classes: Ints) -> tuple[float, float]:
    """Accuracy, and then log likelihood to settle ties."""
    scores, truth = torch.from_numpy(network.judge(inputs)), torch.from_numpy(classes)
    return int((scores.argmax(dim=1) == truth).sum()) / len(truth), -float(
        functional.cross_entropy(scores, truth, reduction="sum")
    )
