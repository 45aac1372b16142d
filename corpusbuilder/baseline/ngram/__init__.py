"""N-gram language models: estimation, smoothing and ARPA files."""
