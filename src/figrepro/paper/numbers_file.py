"""The one file that holds every figure's named numbers. A build with nothing to do runs this too."""

import re
from collections.abc import Callable, Mapping, Sequence

FILE_NAME = "figrepro-numbers.tex"

_PREAMBLE = r"""% Written by figrepro. \input this in the preamble, then write \figval{figure}{name}.
\providecommand*{\figreprodefine}[3]{%
  \expandafter\gdef\csname figrepro:\detokenize{#1:#2}\endcsname{#3}}
\DeclareRobustCommand*{\figreprounknown}[2]{%
  \PackageError{figrepro}{The figure `\detokenize{#1}' has no number `\detokenize{#2}'}%
    {Name it under `numbers' in the spec, then run: figrepro build -f tex}}
\providecommand*{\figval}[2]{%
  \ifcsname figrepro:\detokenize{#1:#2}\endcsname
    \csname figrepro:\detokenize{#1:#2}\endcsname
  \else\figreprounknown{#1}{#2}\fi}
"""


def by_figure(text: str) -> dict[str, list[str]]:
    """The definitions in the file, by the name of their figure."""
    figures: dict[str, list[str]] = {}
    for line in re.finditer(r"^\\figreprodefine\{([^{}\n]+)\}.*$", text, re.MULTILINE):
        figures.setdefault(line[1], []).append(line[0])
    return figures


def merged(existing: str, built: Mapping[str, Sequence[str]], still_there: Callable[[str], bool]) -> str:
    """The file with the definitions of the figures just built, keeping those of the others."""
    lines = {name: own for name, own in by_figure(existing).items() if still_there(name)} | dict(built)
    return _PREAMBLE + "".join(f"{line}\n" for name in sorted(lines) for line in lines[name])
