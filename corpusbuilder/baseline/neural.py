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
from corpusbuilder.progress import Progress
from corpusbuilder.settings.baseline import BaselineSettings

RARE = 0  # the embedding of every n-gram that training met too seldom; it is left out
EMBEDDING, UNITS, LAYERS = 64, 128, 3
WINDOW, BATCH = 48, 160  # training reads short windows, since the CPU is quicker on wide batches
READING_WINDOW, READING_BATCH = 256, 128
LEARNING_RATE, WEIGHT_DECAY = 4e-3, 0.1
WARM_UP = 0.02
NGRAM_DROPOUT = 0.5
MIN_BATCH, MIN_STEPS_PER_EPOCH = 8, 10
PATIENCE = 4


class Inputs(NamedTuple):
    """Text `i` is `rows[edges[i]:edges[i + 1]]`. A row lists the n-grams that end at one symbol."""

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
    capabilities: dict[str, bool] = getattr(torch.cpu, "get_capabilities", dict)()  # old ones lack it
    return tensor.is_cpu and bool(capabilities.get("avx512_bf16") or capabilities.get("amx_bf16"))


class Examples(NamedTuple):
    inputs: Inputs
    classes: Ints


def teach(
    network: Network, train: Examples, validation: Examples, settings: BaselineSettings, progress: Progress
) -> None:
    """Train until the epochs or minutes are spent, or validation stops improving. Keep the best epoch."""
    class_at = torch.from_numpy(train.classes.take(rows_of(train.inputs.edges)))
    batch = int(np.clip(len(class_at) // (WINDOW * MIN_STEPS_PER_EPOCH), MIN_BATCH, BATCH))
    steps = max(len(class_at) // (WINDOW * batch), MIN_STEPS_PER_EPOCH)
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=WEIGHT_DECAY, fused=True)
    started = process_time()

    def time_left() -> float:
        return max(1 - (process_time() - started) / (60 * settings.gru_minutes), 0)

    best, best_epoch = (-1.0, 0.0), 0
    for epoch in range(1, settings.gru_epochs + 1):
        network.train()
        # Stopping at a high rate would leave noisy weights, so one last epoch brings it down.
        is_last = epoch - best_epoch > PATIENCE
        for step in range((epoch - 1) * steps + 1, epoch * steps + 1):
            # The rate rises, then falls to zero at the last step or the last minute, whichever is first.
            done = step / (settings.gru_epochs * steps + 1)
            rate = LEARNING_RATE * min(done / WARM_UP, 1 - done, time_left())
            optimizer.param_groups[0]["lr"] = rate * (epoch - step / steps if is_last else 1)
            starts = torch.randint(len(class_at), (batch,))
            rows, inside = train.inputs.windows(starts.numpy(), WINDOW)
            votes = network(rows)
            pooled = (votes * inside.to(votes)[..., None]).sum(dim=0) / WINDOW
            optimizer.zero_grad()
            torch.autograd.backward(functional.cross_entropy(pooled, class_at[starts].to(pooled.device)))
            optimizer.step()
            if not time_left():
                break
        standing = _standing(network, validation)
        progress.note(f"train: gru, epoch {epoch} of {settings.gru_epochs}: {standing[0]:.1%} on validation")
        if standing >= best:
            best, best_epoch, weights = standing, epoch, copy.deepcopy(network.state_dict())
        if is_last or not time_left():
            break
    network.load_state_dict(weights)


def _standing(network: Network, validation: Examples) -> tuple[float, float]:
    """Accuracy, and then log likelihood to settle ties."""
    scores, classes = torch.from_numpy(network.judge(validation.inputs)), torch.from_numpy(validation.classes)
    accuracy = int((scores.argmax(dim=1) == classes).sum()) / max(len(classes), 1)
    return accuracy, -float(functional.cross_entropy(scores, classes, reduction="sum"))
