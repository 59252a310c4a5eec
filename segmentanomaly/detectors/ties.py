"""When two distances count as equal. It stands alone, so that `watch` need not load SciPy."""

TIE = 1 + 1e-11  # a ratio
