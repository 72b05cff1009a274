"""The plain data that llwright returns and raises. None of it refers to a module."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Label:
    """A place in the IR that a diagnostic points at. Columns and lengths count bytes."""

    file: str
    line: int
    column: int
    length: int
    text: str


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """One error or warning. The first label is the primary place."""

    severity: Literal["error", "warning"]
    code: str | None
    message: str
    labels: tuple[Label, ...]
    notes: tuple[str, ...]
    help: tuple[str, ...]


class _Report(Exception):
    """Diagnostics, and as the message their text as the command would show it."""

    def __init__(self, message: str, diagnostics: tuple[Diagnostic, ...] = ()) -> None:
        super().__init__(message)
        self.diagnostics = diagnostics


class Error(_Report):
    """A refusal. The module is as it was, and `diagnostics` says why."""

    __module__ = "llwright"


class Warning(_Report, UserWarning):
    """The category of the warnings that llwright issues. `diagnostics` holds them as data."""

    __module__ = "llwright"


@dataclass(frozen=True, slots=True)
class SourceLocation:
    """A place in the program's source, by its debug info. A line or column of 0 is unknown."""

    file: str
    directory: str
    line: int
    column: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}" + (f":{self.column}" if self.column else "")


@dataclass(frozen=True, slots=True)
class Difference:
    """One item in which two modules differ, with a unified diff of it."""

    change: Literal["added", "removed", "changed"]
    item: str
    hunks: str

    def __str__(self) -> str:
        return f"{self.change} {self.item}\n{self.hunks}"
