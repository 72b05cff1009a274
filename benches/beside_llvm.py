#!/usr/bin/env python3
"""Times llwright beside LLVM's own tools on any modules, and prints the ratios as a table.

Each job reads, verifies and writes a whole module. `benches/make-modules` makes the modules that
docs/performance.md reports on, and any other text that one release of LLVM reads will do.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

# LLVM would otherwise record the order of every value's uses, which llwright leaves out.
PLAIN_BITCODE = "-preserve-bc-uselistorder=false"


class Job(NamedTuple):
    reads: str
    writes: str
    tool: str
    options: tuple[str, ...]


JOBS = {
    "text to text": Job(".ll", ".ll", "opt", ("-S",)),
    "bitcode to text": Job(".bc", ".ll", "llvm-dis", ()),
    "text to bitcode": Job(".ll", ".bc", "llvm-as", (PLAIN_BITCODE,)),
    "bitcode to bitcode": Job(".bc", ".bc", "opt", (PLAIN_BITCODE,)),
}


class Usage(NamedTuple):
    clock_seconds: float
    cpu_seconds: float
    peak_megabytes: float


def usage_of(command: list[str]) -> Usage:
    started = time.perf_counter()
    _, status, used = os.wait4(os.posix_spawnp(command[0], command, os.environ), 0)
    elapsed = time.perf_counter() - started
    if status != 0:
        sys.exit(f"`{' '.join(command)}` failed")
    return Usage(elapsed, used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)


def least(usages: list[Usage]) -> Usage:
    """Other work on the machine only ever adds to a figure, so the least is the truest."""
    return Usage(*map(min, zip(*usages, strict=True)))


def compare(ours: list[str], theirs: list[str], runs: int) -> tuple[Usage, Usage]:
    """The two commands take turns, so that a busy spell slows both."""
    turns = [(usage_of(ours), usage_of(theirs)) for _ in range(runs)]
    return least([own for own, _ in turns]), least([other for _, other in turns])


def tool(name: str, release: str) -> str:
    versioned = f"{name}-{release}"
    return shutil.which(versioned) or sys.exit(f"`{versioned}` is not on the path")


def module_and_release(argument: str) -> tuple[Path, str]:
    path = Path(argument)
    release = path.with_suffix("").suffix.removeprefix(".")
    if path.suffix != ".ll" or not release.isdigit():
        raise argparse.ArgumentTypeError(f"{argument} is not named NAME.RELEASE.ll")
    return path, release


def print_row(job: str, module: str, ratios: list[float], own: str = " | ") -> None:
    cells = " | ".join(f"{ratio:.1f}×" for ratio in ratios)
    print(f"| {job} | {module} | {cells} | {own} |", flush=True)


def benchmark(binary: Path, modules: list[tuple[Path, str]], runs: int, scratch: Path) -> None:
    bitcode = {text: scratch / f"{index}.bc" for index, (text, _) in enumerate(modules)}
    for text, release in modules:
        assemble = [tool("llvm-as", release), PLAIN_BITCODE, str(text), "-o", str(bitcode[text])]
        subprocess.run(assemble, check=True)
    print("| Job | Module | Clock | CPU | Memory | llwright's time | Its peak |")
    print("|---|---|---|---|---|---|---|")
    for name, job in JOBS.items():
        rows = []
        for text, release in modules:
            source = str(text if job.reads == ".ll" else bitcode[text])
            our_output = str(scratch / f"ours{job.writes}")
            their_output = str(scratch / f"theirs{job.writes}")
            ours, theirs = compare(
                [str(binary), "opt", source, "-o", our_output],
                [tool(job.tool, release), *job.options, source, "-o", their_output],
                runs,
            )
            # A quick result is worth nothing unless it is right.
            subprocess.run([tool("opt", release), "-disable-output", our_output], check=True)
            rows.append([other / own for own, other in zip(ours, theirs, strict=True)])
            own = f"{ours.clock_seconds:.2f} s | {ours.peak_megabytes:.0f} MB"
            print_row(name, text.stem, rows[-1], own)
        means = [statistics.geometric_mean(column) for column in zip(*rows, strict=True)]
        print_row(name, "geometric mean", means)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path, help="llwright, such as target/dist/llwright")
    parser.add_argument(
        "modules",
        nargs="+",
        type=module_and_release,
        metavar="NAME.RELEASE.ll",
        help="a module, which is compared with `opt-RELEASE` and its like",
    )
    parser.add_argument("--runs", type=int, default=3, help="of each command [default: 3]")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        benchmark(options.binary.resolve(), options.modules, options.runs, Path(scratch))


if __name__ == "__main__":
    main()
