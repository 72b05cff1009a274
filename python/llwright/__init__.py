"""Reads, checks and rewrites LLVM IR of every release, without libLLVM.

Start with `read` or `parse`, which give a `Module`.
"""

from llwright._attributes import Attributes
from llwright._data import Diagnostic, Difference, Error, Label, SourceLocation, Warning
from llwright._native import (
    Alias,
    Block,
    Constant,
    Function,
    Global,
    Instruction,
    MetadataOperand,
    Module,
    Node,
    Parameter,
    Type,
    Value,
    Variable,
    __version__,
    diff,
    link,
    parse,
    read,
)

__all__ = [
    "Alias",
    "Attributes",
    "Block",
    "Constant",
    "Diagnostic",
    "Difference",
    "Error",
    "Function",
    "Global",
    "Instruction",
    "Label",
    "MetadataOperand",
    "Module",
    "Node",
    "Parameter",
    "SourceLocation",
    "Type",
    "Value",
    "Variable",
    "Warning",
    "__version__",
    "diff",
    "link",
    "parse",
    "read",
]
