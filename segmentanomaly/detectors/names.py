"""The detectors' names, which can be listed without importing scikit-learn."""

FROM_ONE_SEARCH = (
    "knn",
    "knn_weight",
    "lof",
    "ldof",
    "inflo",
    "fastabod",
    "odin",
    "antihub",
    "antihub2",
    "combined",
)
DETECTORS = (*FROM_ONE_SEARCH, "oof", "abod", "outres", "subspace_lof", "pcout", "sdedist")
METRICS = ("euclidean", "cityblock", "cosine")
