"""Facts that are left out of the figures, but never deleted."""

import json
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from segmentanomaly.opinions.cube.selection import condition

Exclusion = tuple[str, dict[str, str]]  # a reviewer, and the cell within which their facts go
_CODES = (
    "SELECT code FROM names WHERE dimension = 'user' AND name IN (SELECT unnest(from_json(?, "
    "'[\"VARCHAR\"]')))"
)


def covered_facts(database: Any, exclusions: Iterable[Exclusion]) -> str:
    """The SQL of the facts that these cover, each once."""
    by_scope = defaultdict(list)
    for user, scope in exclusions:
        by_scope[tuple(scope.items())].append(user)
    everyone = {user for users in by_scope.values() for user in users}
    codes = dict(
        database.execute(_CODES.replace("code", "name, code", 1), [json.dumps(list(everyone))]).fetchall()
    )
    if not codes:
        return "FROM facts WHERE false"
    tests = [
        f"(user IN {tuple(codes.get(user, -1) for user in users)} AND {condition(database, dict(scope))})"
        for scope, users in by_scope.items()
    ]
    return f"FROM facts WHERE user IN {tuple(codes.values())} AND list_bool_or([{', '.join(tests)}])"


def listed(database: Any) -> list[Exclusion]:
    return [(user, json.loads(scope)) for user, scope in database.execute("FROM exclusions").fetchall()]


def cover(database: Any, exclusions: Iterable[Exclusion]) -> None:
    database.execute(
        f"INSERT INTO excluded FROM ({covered_facts(database, exclusions)}) ANTI JOIN excluded USING (id)"
    )


def replace(database: Any, wanted: Iterable[Exclusion]) -> None:
    """Make these the exclusions. Only the facts of reviewers whose exclusions change are touched."""
    old, new = (
        {(user, json.dumps(scope, sort_keys=True)): (user, scope) for user, scope in side}
        for side in (listed(database), wanted)
    )
    changed = {user for user, _ in old.keys() ^ new.keys()}
    database.execute(f"DELETE FROM excluded WHERE user IN ({_CODES})", [json.dumps(list(changed))])
    cover(database, [each for each in new.values() if each[0] in changed])
    database.execute("DELETE FROM exclusions")
    database.execute(
        "INSERT INTO exclusions SELECT pair[1], pair[2] FROM (SELECT unnest(from_json(?, "
        "'[[\"VARCHAR\"]]')) AS pair)",
        [json.dumps(list(new))],
    )
