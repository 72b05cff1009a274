"""The examples of the manual print what it says."""

import doctest
import re
import shutil
from pathlib import Path

import pytest
from support import CORPUS, REPOSITORY, llvm


def test_the_examples_are_true(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    page = (REPOSITORY / "docs/python.md").read_text()
    monkeypatch.chdir(tmp_path)
    shutil.copytree(CORPUS, "corpus")
    Path("words.bc").write_bytes(llvm(22, "llvm-as", input=(CORPUS / "words.22.ll").read_text()))

    # To doctest, a blank line ends the output. Taking the fence's place keeps the line numbers.
    text = re.sub(r"(?m)^```$", "", page)
    examples = doctest.DocTestParser().get_doctest(text, {}, "python.md", "docs/python.md", 0)
    outcome = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert (outcome.failed, outcome.attempted) == (0, page.count(">>> "))
    assert llvm(14, "lli", input=Path("words-14.bc").read_bytes()) == llvm(
        22, "lli", input=Path("words.bc").read_bytes()
    )
