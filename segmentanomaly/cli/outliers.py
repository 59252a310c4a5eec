def outliers() -> None:
    raise NotImplementedError
