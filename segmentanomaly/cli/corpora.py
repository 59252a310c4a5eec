"""`segmentanomaly corpora`."""

from typing import Annotated

from typer import Option

from segmentanomaly.cli import options


def corpora(
    download: Annotated[
        list[str] | None, Option(metavar="NAME", help="Fetch a public-domain corpus. Repeatable.")
    ] = None,
    mirror: Annotated[str | None, Option(metavar="ADDRESS", help="A mirror of Project Gutenberg.")] = None,
    data: options.Data = None,
    file_format: options.FormatOption = None,
    output: options.Output = None,
) -> None:
    """List the corpora of the experiment, and download those in the public domain.

    Example: segmentanomaly corpora
    """
    from segmentanomaly.cli.output import check_outputs, emit, progress, say
    from segmentanomaly.evaluation import manifests

    check_outputs(file_format, output, inputs=[row["path"] for row in manifests.catalogue(data).corpora])
    for name in options.listed(download):
        with progress(f"Downloading {name}") as advance:
            path = manifests.download(name, data, mirror=mirror or manifests.GUTENBERG, progress=advance)
        say(f"{name} is in {path}")
    emit(manifests.catalogue(data), file_format, output)
