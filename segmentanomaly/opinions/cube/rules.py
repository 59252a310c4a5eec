"""Rules for a biased reviewer.

A rule is parsed into SQL from a fixed vocabulary, and is never run as code.
"""

import re
from collections.abc import Callable

from segmentanomaly import limits
from segmentanomaly.errors import InputError

FIGURES = (
    "n",
    "peers",
    "mean",
    "own_other",
    "own_all",
    "peer_mean",
    "all_mean",
    "peer_gap",
    "own_gap",
    "z2",
    "tau",
    "skew",
    "range",
)
_LARGE = "n >= 2 and peers >= 5 and abs(peer_gap) >= tau and z2 > 3.841 * skew"
DEFAULT_RULES = {
    "far from peers, and reviews nothing else": f"{_LARGE} and own_other is null",
    "far from peers, and from own other reviews": (
        f"{_LARGE} and abs(own_gap) >= tau and own_gap * peer_gap > 0"
    ),
}
_TOKEN = re.compile(r"[0-9]{1,15}(?:\.[0-9]{0,15})?|\.[0-9]{1,15}|[a-z_][a-z_0-9]*|[<>!=]=|\S")
_COMPARISONS = {"<": "<", "<=": "<=", ">": ">", ">=": ">=", "=": "=", "==": "=", "!=": "<>"}
_DEEPEST = 30
Term = tuple[str, bool]  # SQL, and whether it is a test rather than a number


class _Parser:
    def __init__(self, rule: str) -> None:
        self.tokens = [(token[0], token.start()) for token in _TOKEN.finditer(rule.lower())] + [
            ("", len(rule))
        ]
        self.place = self.depth = 0

    def fault(self, expected: str) -> InputError:
        token, offset = self.tokens[self.place]
        return InputError(
            f"The rule does not parse at character {offset + 1}: expected {expected}, but found "
            f"{repr(token) if token else 'its end'}."
        )

    def take(self, *choices: str) -> str:
        token = self.tokens[self.place][0]
        self.place += token in choices
        return token if token in choices else ""

    def typed(self, term: Term, is_test: bool) -> str:
        if term[1] != is_test:
            raise self.fault("a comparison such as < or >" if is_test else "a number on both sides")
        return term[0]

    def chain(self, part: Callable[[], Term], operators: tuple[str, ...], is_test: bool) -> Term:
        term = part()
        while self.tokens[self.place][0] in operators:
            left = self.typed(term, is_test)
            operator = self.take(*operators)
            right = self.typed(part(), is_test)
            term = f"({left} {operator} {f'nullif({right}, 0)' if operator == '/' else right})", is_test
        return term

    def either(self) -> Term:
        return self.chain(lambda: self.chain(self.test, ("and",), True), ("or",), True)

    def nested(self, part: Callable[[], Term]) -> Term:
        self.depth += 1
        limits.check(self.depth, _DEEPEST, "levels of nesting in the rule")
        term = part()
        self.depth -= 1
        return term

    def test(self) -> Term:
        if self.take("not"):  # a comparison with a missing figure is false, so its negation is true
            return f"({self.typed(self.nested(self.test), True)} IS NOT TRUE)", True
        term = self.sum()
        if self.take("is"):
            negation = self.take("not")
            if not self.take("null"):
                raise self.fault("null")
            return f"({self.typed(term, False)} IS {negation} NULL)", True
        if operator := self.take(*_COMPARISONS):
            return (
                f"({self.typed(term, False)} {_COMPARISONS[operator]} {self.typed(self.sum(), False)})",
                True,
            )
        return term

    def sum(self) -> Term:
        return self.chain(lambda: self.chain(self.atom, ("*", "/"), False), ("+", "-"), False)

    def atom(self) -> Term:
        token = self.tokens[self.place][0]
        if self.take("-", "abs"):
            return f"({token}({self.typed(self.nested(self.atom), False)}))", False
        if self.take("("):
            term = self.nested(self.either)
            if not self.take(")"):
                raise self.fault("a closing bracket")
            return term
        if token not in FIGURES and not re.fullmatch(r"[0-9.]*[0-9]\.?", token):
            raise self.fault(f"a number or one of {', '.join(FIGURES)}")
        self.place += 1
        return f'"{token}"' if token in FIGURES else f"{float(token):.17e}", False


def to_sql(rule: str) -> str:
    limits.check(len(rule), limits.RULE_CHARACTERS, "characters in the rule")
    parser = _Parser(rule)
    limits.check(len(parser.tokens), 400, "parts in the rule")
    sql = parser.typed(parser.either(), True)
    if parser.tokens[parser.place][0]:
        raise parser.fault("'and', 'or' or the end")
    return sql
