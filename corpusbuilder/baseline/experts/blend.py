"""Weigh the experts' opinions, so that the probabilities hold on works that they have not seen."""

import numpy as np

from corpusbuilder.baseline.arrays import Floats, Ints, softmax

# For patterns, words, letters and narrowness, as found on held-out training books of ten authors.
USUAL_WEIGHTS = np.array([0.2, 0.068, 0.033, 0.033])
# How far the weights are expected to stray from those, all together and each alone, as shares.
_COMMON_SPREAD, _OWN_SPREAD = 0.2, np.array([0.15, 0.15, 0.2, 0.2])
_NEWTON_STEPS = 20


def learn_weights(opinions: Floats, classes: Ints, independent: int) -> Floats:
    """Logistic regression on `opinions[text, class, expert]`, drawn towards the usual weights.

    The texts count as `independent` observations, since the chunks of one work err together.
    """
    opinions = opinions * USUAL_WEIGHTS
    sizes = np.bincount(classes)
    emphasis = independent / (np.count_nonzero(sizes) * sizes[classes])
    precision = np.linalg.inv(_COMMON_SPREAD**2 + np.diag(_OWN_SPREAD**2))
    observed = emphasis @ opinions[np.arange(len(classes)), classes]
    # From zero, where the curvature is greatest, Newton's steps do not overshoot.
    factors = np.zeros(len(USUAL_WEIGHTS))
    for _ in range(_NEWTON_STEPS):
        probabilities = softmax(opinions @ factors)
        expected = np.einsum("tc,tce->te", probabilities, opinions)
        spread = (opinions - expected[:, None]) * np.sqrt(probabilities * emphasis[:, None])[..., None]
        curvature = np.tensordot(spread, spread, ([0, 1], [0, 1])) + precision
        step = np.linalg.solve(curvature, emphasis @ expected - observed + precision @ (factors - 1))
        factors -= step
        if np.abs(step).max() < 1e-3:
            break
    return np.asarray(np.maximum(factors, 0.02) * USUAL_WEIGHTS)
