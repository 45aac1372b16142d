"""A decision tree on feature counts. scikit-learn grows it, and plain arrays hold it, with no pickle."""

from collections.abc import Iterator, Sequence

import numpy as np

from corpusbuilder.baseline.arrays import Floats, Ints
from corpusbuilder.baseline.dataset import Dataset
from corpusbuilder.baseline.models.base import Evidence
from corpusbuilder.baseline.models.counting import CountingModel


class Tree(CountingModel):
    fitted = ("columns", "thresholds", "below", "above", "sizes", "log_chunks")

    def fit(self, train: Dataset, validation: Dataset | None = None) -> None:
        from sklearn.tree import DecisionTreeClassifier

        counts, classes = self.count_all(train)
        counts.indices, counts.indptr = counts.indices.astype(np.int32), counts.indptr.astype(np.int32)
        grower = DecisionTreeClassifier(max_depth=self.settings.tree_depth, random_state=self.seed % 2**32)
        tree = grower.fit(counts, classes).tree_
        self.columns: Ints = tree.feature  # negative at a leaf
        self.thresholds, self.below, self.above = tree.threshold, tree.children_left, tree.children_right
        self.sizes = tree.n_node_samples
        self.log_chunks: Floats = np.log(tree.value[:, 0] * self.sizes[:, None] + 1 / len(self.labels))

    def scores(self, texts: Sequence[str]) -> Floats:
        leaves = np.zeros(len(texts), np.int64)
        for rows, _, children in self._descend(texts):
            leaves[rows] = children
        return self.log_chunks[leaves]

    def evidence(self, texts: Sequence[str]) -> Evidence:
        """The features that the texts hold on their way down, and how each step moved the odds."""
        steps = [
            (node, child)
            for _, nodes, children in self._descend(texts)
            for node, child in zip(nodes, children, strict=True)
        ]
        nodes = np.array([node for node, child in steps if child == self.above[node]], np.int64)
        weights = self.log_chunks[self.above[nodes]] - self.log_chunks[nodes]
        return Evidence(self.counter.names(self.columns[nodes]), weights)

    def strengths(self) -> Floats:
        """The training chunks of each class that a feature's presence picks out, beyond chance."""
        nodes = np.flatnonzero(self.columns >= 0)
        above = self.above[nodes]
        shares = np.exp(self.log_chunks) / (self.sizes[:, None] + 1)
        strengths = np.zeros((len(self.counter.vocabulary), len(self.labels)))
        np.add.at(strengths, self.columns[nodes], self.sizes[above, None] * (shares[above] - shares[nodes]))
        return strengths

    def _descend(self, texts: Sequence[str]) -> Iterator[tuple[Ints, Ints, Ints]]:
        """Level by level: the texts that are not yet at a leaf, their nodes, and the children they go to."""
        counts = self.counter.count(texts)
        rows, nodes = np.arange(len(texts)), np.zeros(len(texts), np.int64)
        while (inner := self.columns[nodes] >= 0).any():
            rows, nodes = rows[inner], nodes[inner]
            is_above = counts[rows, self.columns[nodes]] > self.thresholds[nodes]
            children = np.where(is_above, self.above[nodes], self.below[nodes])
            yield rows, nodes, children
            nodes = children
