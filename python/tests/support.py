"""What the tests share: LLVM's tools as judges, and small modules."""

import shutil
import subprocess
import sys
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pytest

import llwright

REPOSITORY = Path(__file__).parents[2]
CORPUS = REPOSITORY / "corpus"
COMMAND = Path(sys.executable).with_name("llwright")


def llvm(release: int, name: str, *arguments: str, input: str | bytes) -> bytes:
    """What a tool of LLVM prints. It must succeed without a warning."""
    cached = Path.home() / f".cache/llwright-llvm/{release}/bin/{name}"
    tool = shutil.which(f"{name}-{release}") or cached
    data = input.encode() if isinstance(input, str) else input
    outcome = subprocess.run([tool, *arguments], input=data, capture_output=True, check=False)
    assert (outcome.returncode, outcome.stderr.decode()) == (0, "")
    return outcome.stdout


def judged(module: llwright.Module, release: int = 22) -> str:
    """The text of `module`, which the `llvm-as` of `release` must accept."""
    text = str(module)
    llvm(release, "llvm-as", input=text)
    return text


def output_of(module: llwright.Module, release: int = 22) -> str:
    """What the program prints."""
    return llvm(release, "lli", input=str(module)).decode()


def named(function: llwright.Function, name: str) -> llwright.Instruction:
    return next(inst for inst in function.instructions if inst.name == name)


@contextmanager
def refused(module: llwright.Module, message: str) -> Iterator[None]:
    """Expects an `Error` that matches `message`, and that leaves `module` as it was."""
    before = str(module)
    with pytest.raises(llwright.Error, match=message) as caught:
        yield
    assert caught.value.diagnostics[-1].code != "bug"
    assert str(module) == before


def run_python(script: str) -> str:
    """What `script` prints in an interpreter of its own, which must end well."""
    command = [sys.executable, "-c", textwrap.dedent(script)]
    outcome = subprocess.run(command, capture_output=True, text=True, check=False, timeout=600)
    assert (outcome.returncode, outcome.stderr) == (0, "")
    return outcome.stdout
