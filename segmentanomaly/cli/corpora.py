def corpora() -> None:
    raise NotImplementedError
