"""The parts of `hybrid`: two experts that read the same words, and the blend of their scores."""
