"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from itn_jax.languages.language import codes

Lang = Annotated[
    str, typer.Option(metavar="|".join(("auto", *codes(), "DIR")), help="auto goes by script, line by line.")
]
Model = Annotated[
    str | None,
    typer.Option(metavar="NAME|DIR", help="default, large, lexicon, tagger, an exported model or a run."),
]
Base = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="With --model large: a copy of its base, in place of the hub's."),
]
LexiconFile = Annotated[Path | None, typer.Option(metavar="FILE", help="Your additions to the lexicon.")]
MinConfidence = Annotated[
    float | None, typer.Option(metavar="P", help="Leave spoken what the network is less sure of than this.")
]
Words = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Your spellings, one a line. They win over the truecaser.")
]
KeepCase = Annotated[
    bool | None,
    typer.Option(
        "--keep-case/--no-keep-case",
        help="Keep the capitals that words come with. They are kept by default.",
    ),
]
Classes = Annotated[
    str | None,
    typer.Option(
        metavar="all|LIST",
        help="The classes to find, with commas between. By default NUMBER, MONEY, DATETIME and TEMPORAL.",
    ),
]
DropFillers = Annotated[bool, typer.Option("--drop-fillers", help="Leave out uh and um.")]
Clean = Annotated[
    bool, typer.Option("--clean", help="Leave out fillers, cut-off words, stutters, repeats and asides.")
]
Jobs = Annotated[
    int, typer.Option(min=1, max=256, metavar="N", help="Worker processes. The output is the same.")
]
OneLang = Annotated[
    str, typer.Option("--lang", metavar="CODE|DIR", help="A shipped language, or the folder of your own.")
]
