"""`segmentanomaly fuse`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Option

from segmentanomaly.cli import options
from segmentanomaly.cli.plugins import code_files, named_object, printing_aside
from segmentanomaly.errors import InputError


def _classifier(name: str) -> Any:
    from segmentanomaly.evaluation.user_code import reported

    named = named_object(name)
    with reported(f"Cannot make {name}"):
        made = named() if callable(named) else named
    if not hasattr(made, "fit"):
        raise InputError("--add must name a scikit-learn classifier, or its class.")
    return made


def fuse(
    table: options.TablePath,
    save: Annotated[
        Path | None, Option(metavar="FILE", help="Save the best combination, refitted on all rows.")
    ] = None,
    model: Annotated[
        Path | None, Option(metavar="FILE", help="Label the table's rows with this saved model.")
    ] = None,
    add: Annotated[
        list[str] | None,
        Option(metavar="CLASSIFIER", help="One more classifier, such as sklearn.svm:SVC or file.py:name."),
    ] = None,
    resampling: Annotated[str, Option(help="smote, over, under or none.")] = "smote",
    word_ngrams: Annotated[int, Option(min=1, max=3, metavar="N", help="The longest n-gram of words.")] = 2,
    character_ngrams: Annotated[
        int, Option(min=0, max=6, metavar="N", help="The longest n-gram of characters, or 0.")
    ] = 4,
    text: options.Column = None,
    label: options.Column = None,
    group: Annotated[
        str | None, Option(metavar="COLUMN", help="Rows that agree in it stay in one fold.")
    ] = None,
    seed: options.Seed = 0,
    workers: options.Workers = None,
    plots: options.Plots = None,
    file_format: options.FormatOption = None,
    output: options.Output = None,
) -> None:
    """Train five classifiers, and find the combination that does best.

    Example: segmentanomaly fuse comments.csv -o fusion.html --save comments.model
    """
    from segmentanomaly import opinions
    from segmentanomaly.cli.output import check_outputs, emit, progress, save_plots

    with printing_aside():
        extra = {name.rpartition(":")[2]: _classifier(name) for name in add or ()}
    check_outputs(file_format, output, save, inputs=[table, model, *code_files(add or ())])
    if model and (save or add or plots):
        raise InputError("--model labels rows and trains nothing. Leave out --save, --add and --plots.")
    if model:
        from segmentanomaly.opinions.fusion.labelling import label_rows

        emit(label_rows(table, model, text), file_format, output)
        return
    with progress("Training"):
        result = opinions.fuse(
            table,
            text=text,
            label=label,
            group=group,
            words=word_ngrams,
            characters=character_ngrams,
            resampling=resampling,
            extra=extra,
            save=save,
            seed=seed,
            workers=workers,
        )
    emit(result, file_format, output, brief=True)
    save_plots(result, plots)
