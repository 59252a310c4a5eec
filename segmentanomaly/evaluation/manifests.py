"""Where the corpora come from, and the download of those in the public domain."""

import gzip
import json
import re
import tomllib
import urllib.request
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path
from typing import Any, ClassVar

from segmentanomaly import files, limits
from segmentanomaly.errors import InputError, choose
from segmentanomaly.evaluation.corpora import cache_folder, locate
from segmentanomaly.parallel import Progress
from segmentanomaly.readers.decoding import decode
from segmentanomaly.results import Result

GUTENBERG = "https://www.gutenberg.org"
_BODY = re.compile(r"^\*\*\* ?START OF [^\n]*\n(.*?)^\*\*\* ?END OF ", re.DOTALL | re.MULTILINE)


def manifests() -> dict[str, dict[str, Any]]:
    package = Path(__file__).resolve().parents[1]
    folder = package / "corpora" if (package / "corpora").is_dir() else package.parent / "corpora"
    return {
        path.stem: tomllib.loads(path.read_text(encoding="utf-8")) for path in sorted(folder.glob("*.toml"))
    }


@dataclass(frozen=True)
class Catalogue(Result):
    kind: ClassVar[str] = "corpora"

    corpora: tuple[dict[str, Any], ...]

    def rows(self) -> list[dict[str, Any]]:
        return list(self.corpora)


def catalogue(data: files.PathLike | None = None) -> Catalogue:
    return Catalogue(
        tuple(
            {"name": name}
            | {key: manifest[key] for key in ("description", "source", "licence", "obtain")}
            | {"downloadable": "works" in manifest, "path": (found := locate([name], data)) and str(found)}
            for name, manifest in manifests().items()
        )
    )


def download(
    name: str,
    data: files.PathLike | None = None,
    *,
    mirror: str = GUTENBERG,
    progress: Progress | None = None,
) -> Path:
    """Fetch a public-domain corpus into the data folder, by default the cache. All of it, or nothing."""
    manifest = choose("corpus", name, manifests())
    if "works" not in manifest:
        raise InputError(f"The terms of {name} allow no automatic download. {manifest['obtain']}")
    if not mirror.startswith(("http://", "https://")):
        raise InputError(f"The mirror must be an http or https address, not {mirror!r}.")
    if present := locate([name], data or cache_folder()):
        return present
    lines = []
    for done, work in enumerate(manifest["works"], 1):
        text = _fetch(f"{mirror.rstrip('/')}/cache/epub/{work['ebook']}/pg{work['ebook']}.txt")
        lines.append(json.dumps({"id": f"pg{work['ebook']}", **work, "text": text}) + "\n")
        if progress:
            progress(done, len(manifest["works"]))
    target = Path(data or cache_folder()) / "test" / f"{name}.jsonl.gz"
    files.write(target, gzip.compress("".join(lines).encode()))
    return target


def _fetch(address: str) -> str:
    try:
        with urllib.request.urlopen(address, timeout=60) as response:
            content = response.read(limits.DOCUMENT_BYTES + 1)
    except (OSError, HTTPException) as error:
        raise InputError(f"Could not download {address}: {error}. Try again, or give --mirror.") from error
    limits.check(len(content), limits.DOCUMENT_BYTES, f"bytes at {address}")
    if not (body := _BODY.search(decode(content, address))):
        raise InputError(f"{address} is not a whole Project Gutenberg text.")
    return body[1].replace("\r\n", "\n").strip()
