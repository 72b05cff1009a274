"""The `llwright` command that the wheel installs."""

import os
import signal
import subprocess
import sys
from importlib import metadata
from pathlib import Path

from support import COMMAND, CORPUS, llvm

import llwright


def run(*arguments: str | bytes | Path, input: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    return subprocess.run([COMMAND, *arguments], input=input, capture_output=True, check=False)


def test_the_command_the_module_and_the_wheel_have_one_version() -> None:
    assert metadata.version("llwright") == llwright.__version__
    assert run("--version").stdout.decode() == f"llwright {llwright.__version__}\n"


def test_it_rewrites_a_module() -> None:
    outcome = run("retarget", "--to", "14", CORPUS / "words.22.ll")
    assert (outcome.returncode, outcome.stderr) == (0, b"")
    llvm(14, "llvm-as", input=outcome.stdout)


def test_exit_statuses() -> None:
    assert run("verify", "-", input=b"@a = global i8 0").returncode == 0
    assert run("verify", "-", input=b"@a = global").returncode == 1
    assert run("verify", "--no-such-option").returncode == 2


def test_it_can_be_run_as_a_module() -> None:
    usage = subprocess.check_output([sys.executable, "-m", "llwright", "--help"])
    assert b"Usage: llwright " in usage


def test_a_path_need_not_be_utf8(tmp_path: Path) -> None:
    path = tmp_path / os.fsdecode(b"\xff.ll")
    llwright.parse("@a = global i8 0").write(path)
    assert run("fmt", path).stdout.decode() == str(llwright.read(path)) == "@a = global i8 0\n"


def test_a_reader_that_leaves_early_is_not_an_error() -> None:
    reader, writer = os.pipe()
    os.close(reader)
    command: list[str | Path] = [COMMAND, "fmt", CORPUS / "words.22.ll"]
    outcome = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert (outcome.returncode, outcome.stderr) == (0, b"")


def test_messages_for_a_closed_stream_do_not_get_into_the_output(tmp_path: Path) -> None:
    script = '"$0" opt -p "set-function<name=absent;add=cold>" --stats "$1" -o "$2" <&- >&- 2>&-'
    source, result = CORPUS / "words.22.ll", tmp_path / "out.ll"
    subprocess.run(["sh", "-c", script, COMMAND, source, result], check=True)
    assert result.read_text() == source.read_text()


def test_ctrl_c_ends_it_at_once(tmp_path: Path) -> None:
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    # A job in the background inherits an ignored SIGINT, but not a handled one.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    process = subprocess.Popen([COMMAND, "verify", pipe], stderr=subprocess.PIPE)
    signal.signal(signal.SIGINT, handler)
    # Opening returns once the command is reading.
    with pipe.open("w"):
        process.send_signal(signal.SIGINT)
        _, errors = process.communicate(timeout=600)
    assert (process.returncode, errors) == (-signal.SIGINT, b"")
