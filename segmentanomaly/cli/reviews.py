def reviews() -> None:
    raise NotImplementedError
