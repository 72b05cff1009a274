#!/usr/bin/env python3
"""Writes nvvm-intrinsics.tsv by asking llc what each `llvm.nvvm.*` intrinsic is, and libNVVM whether it agrees.

    grammar/nvvm_intrinsics.py CUDA12 CUDA13 > grammar/nvvm-intrinsics.tsv

The two folders hold libNVVM and libdevice. `llvm-as-7`, and `llc-N` for the last release of each intrinsic, must
be on the path.
"""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import NamedTuple

GRAMMAR = Path(__file__).resolve().parent
sys.path.insert(0, str(GRAMMAR.parent / "tests/support"))
from libnvvm import LibNvvm, Rejected

HEADER = """\
# What `retarget --to nvvm` does with each `llvm.nvvm.*` intrinsic, sorted. Written by nvvm_intrinsics.py.
# An overloaded one has a row for each result type and address space. One without a row is refused. The uses are:
#   call      LLVM 7 has it, and libNVVM 12.9 and 13 make the same instruction of it as llc
#   pure      it becomes this PTX, which has no effects; the results and then the arguments are $0, $1, ...
#   effect    the same, for PTX that may touch memory or involve other threads
# An argument that must be a constant is written #1 in place of $1.
name\ttypes\tuse\tptx"""

PRELUDE = """\
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-i128:128:128-f32:32:32-f64:64:64\
-v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64"
target triple = "nvptx64-nvidia-cuda"
!nvvmir.version = !{!0}
!0 = !{i32 2, i32 0}
"""
NVVM_RELEASE = 7
NEWEST_LLC = 22
PROCESSORS = [("sm_100a", "ptx88"), ("sm_120a", "ptx88"), ("sm_90a", "ptx80"), ("sm_75", "ptx63"), ("sm_60", "ptx60")]
FREE_TYPES = {"int0": ["i32", "i64"], "fp0": ["half", "<2 x half>", "float", "double"]}
SPACES = ["0", "1", "3"]
SUFFIXES = {"half": "f16", "<2 x half>": "v2f16", "float": "f32", "double": "f64"}
# A value of each type enters and leaves the probe through inline assembly, which shows its register.
REGISTERS = {"i1": "b", "i16": "h", "half": "h", "bfloat": "h", "float": "f", "double": "d", "i64": "l", "i128": "q"}
# Nothing is an instruction here, or the operands are variables of a special kind.
CALLS_WITHOUT_PTX = ["reflect", "texsurf.handle"]
# Later releases make generic code of these, or libNVVM a constant, so the instructions are not compared.
REPLACED = ("atomic.load.", "barrier0", "read.ptx.sreg.warpsize")
# These become generic instructions, or tell the back end what only llc asks.
NOT_ASKED = ("bitcast.", "ldg.", "ldu.", "ptr.", "move.", "compiler.", "internal.")


class Probe(NamedTuple):
    """One overload of an intrinsic."""

    stem: str
    suffix: str
    types: str
    results: list[str]
    params: list[str]
    immediates: dict[int, int]
    first: int
    last: int

    @property
    def result(self) -> str:
        return self.results[0] if len(self.results) == 1 else "{" + ", ".join(self.results) + "}" if self.results else "void"

    @property
    def registers(self) -> list[str]:
        return [register(ty) for ty in self.results + self.params]

    @property
    def name(self) -> str:
        return f"@llvm.nvvm.{self.stem}{self.suffix}"

    def module(self, prologue: list[str], epilogue: list[str], params: str = "") -> str:
        arguments = ", ".join(f"{ty} {self.immediates.get(i, f'%a{i}')}" for i, ty in enumerate(self.params))
        call = f"{'%r = ' if self.results else ''}call {self.result} {self.name}({arguments})"
        members = [f"%r{index} = extractvalue {self.result} %r, {index}" for index in range(len(self.results))]
        if len(self.results) == 1:
            members = [f"%r0 = bitcast {self.result} %r to {self.result}"]
        code = "\n".join([*prologue, call, *members, *epilogue, "ret void"])
        return f"{PRELUDE}declare {self.result} {self.name}({', '.join(self.params)})\ndefine void @f({params}) {{\n{code}\n}}\n"

    def through_registers(self) -> str:
        prologue = [f'%a{i} = call {ty} asm sideeffect "// in $0", "={register(ty)}"()' for i, ty in enumerate(self.params)]
        epilogue = [f'call void asm sideeffect "// out $0", "{register(ty)}"({ty} %r{i})' for i, ty in enumerate(self.results)]
        return self.module(prologue, epilogue)

    def through_memory(self) -> str:
        params = [f"{ty} %a{index}" for index, ty in enumerate(self.params)]
        params += [f"{ty}* %p{index}" for index, ty in enumerate(self.results)]
        epilogue = [f"store {ty} %r{index}, {ty}* %p{index}" for index, ty in enumerate(self.results)]
        return self.module([], epilogue, ", ".join(params))


def register(ty: str) -> str:
    return "l" if ty.endswith("*") else REGISTERS.get(ty, "r")


def read_type(words: list[str], number: str, space: str) -> list[str]:
    """The next type of a signature, or the members of a struct."""
    word = words.pop(0)
    if word == "void":
        return []
    if word in ("int0", "fp0", "=0"):
        return [number]
    if word.startswith("addr"):
        return [f"{number or 'i8'} addrspace({space})*"]
    if not (found := re.fullmatch(r"(ptr|to|v|s)(\d+)", word)):
        return [word]
    kind, count = found.groups()
    if kind == "s":
        return [read_type(words, number, space)[0] for _ in range(int(count))]
    inner = "i8" if kind == "ptr" else read_type(words, number, space)[0]
    return [f"<{count} x {inner}>" if kind == "v" else f"{inner} addrspace({count})*"]


def probes() -> Iterator[Probe]:
    for row in (GRAMMAR / "intrinsics.tsv").read_text().splitlines():
        if not row.startswith("nvvm."):
            continue
        name, signature, immediates, first, last = row.split("\t")
        words = signature.split()
        releases = int(float(first)), NEWEST_LLC if last == "-" else min(int(last), NEWEST_LLC)
        # NVVM lacks the address spaces 6 and 7.
        if {"ptr6", "ptr7", "metadata"} & set(words) or name.removeprefix("nvvm.").startswith(NOT_ASKED):
            continue
        if releases[1] < NVVM_RELEASE or releases[0] > NEWEST_LLC:
            continue
        numbers = next((FREE_TYPES[word] for word in words if word in FREE_TYPES), [""])
        is_addressed = any(word.startswith("addr") for word in words)
        for number, space in product(numbers, SPACES if is_addressed else [""]):
            rest = words.copy()
            results, params = read_type(rest, number, space), []
            while rest:
                params += read_type(rest, number, space)
            lane = SUFFIXES.get(number, number)
            suffix = (f".{lane}" if number else "") + (f".p{space}{lane or 'i8'}" if space else "")
            types = ".".join(filter(None, [lane, space and f"p{space}"])) or "-"
            if not (space and "half" in number):
                yield Probe(name.removeprefix("nvvm."), suffix, types, results, params, choose(immediates), *releases)


def choose(immediates: str) -> dict[int, int]:
    """A value for each parameter that must be a constant."""
    cells = (re.fullmatch(r"(\d+)(?::-?\d+\.\.(\d+))?", cell) for cell in immediates.split())
    return {int(cell[1]): int(cell[2] or 129) - 1 for cell in cells if cell}


def statements(ptx: str) -> list[str]:
    body = re.sub(r"//.*|\.reg .*", "", ptx[ptx.index("\n{") + 2 : ptx.rindex("ret;")])
    return [" ".join(statement.split()) for statement in body.split(";") if statement.strip()]


def ask_llc(probe: Probe) -> tuple[str, bool] | None:
    """The one instruction that llc makes of the intrinsic, and whether LLVM holds it to have no effects."""
    for processor, version in PROCESSORS:
        command = [f"llc-{probe.last}", f"-mcpu={processor}", f"-mattr=+{version}", "-print-before=nvptx-lower-args"]
        environment = {**os.environ, "LLVM_DISABLE_SYMBOLIZATION": "1"}
        text = probe.through_registers()
        done = subprocess.run([*command, "-print-module-scope"], input=text, capture_output=True, text=True, env=environment, check=False)
        if done.returncode == 0 and ".extern" not in done.stdout and "ret;" in done.stdout:
            break
    else:
        return None
    operands = re.findall(r"// out (%\w+)", done.stdout) + re.findall(r"// in (%\w+)", done.stdout)
    found = statements(done.stdout)
    if len(found) != 1 or len(set(operands)) != len(probe.results) + len(probe.params):
        return None
    numbers = {operand: f"${index}" for index, operand in enumerate(operands)}
    instruction = re.sub(r"%\w+", lambda it: numbers.get(it[0], it[0]), found[0])
    if re.search(r"%(p|rs|r|rd|rq|f|fd|h|hh)\d", instruction) or not all(f"${i}" in instruction for i in range(len(probe.results))):
        return None
    for index, value in probe.immediates.items():
        # A constant that chooses among instructions does not show as an operand.
        instruction, count = re.subn(rf"(?<= ){value}(?=,|$)", f"#{len(probe.results) + index}", instruction)
        if count != 1:
            return None
    attributes = re.search(rf"; Function Attrs: (.*)\ndeclare .*{re.escape(probe.stem)}", done.stderr)
    is_pure = attributes is not None and bool(re.search(r"memory\(none\)|readnone", attributes[1]))
    is_collective = ".sync" in instruction or (attributes is not None and "convergent" in attributes[1])
    return f"{instruction};", is_pure and not is_collective


def ask_libnvvm(library: LibNvvm, architecture: int, bitcode: bytes) -> list[str] | None:
    """The statements that the library makes. It runs in a process of its own, since it may crash."""
    reader, writer = os.pipe()
    if (child := os.fork()) == 0:
        try:
            os.write(writer, library.compile(bitcode, [f"-arch=compute_{architecture}"]).encode())
        except Rejected:
            os._exit(1)
        os._exit(0)
    os.close(writer)
    with os.fdopen(reader) as pipe:
        ptx = pipe.read()
    _, status = os.waitpid(child, 0)
    return statements(ptx) if status == 0 and ".extern" not in ptx and "ret;" in ptx else None


def is_known(probe: Probe, instruction: str | None, libraries: list[tuple[LibNvvm, int]]) -> bool:
    if not probe.first <= NVVM_RELEASE <= probe.last:
        return False
    done = subprocess.run([f"llvm-as-{NVVM_RELEASE}"], input=probe.through_memory().encode(), capture_output=True, check=False)
    if done.returncode != 0:
        return False
    for library, architecture in libraries:
        found = ask_libnvvm(library, architecture, done.stdout)
        if found is None:
            return False
        if instruction and not any(parts(statement) == parts(instruction) for statement in found):
            return False
    return True


def parts(instruction: str) -> set[str]:
    """The words of an instruction's name and its special registers, whatever their order and the kind of its type."""
    name = re.sub(r"^mov\.[us]", "mov.b", instruction.split()[0].rstrip(";"))
    return {*name.split("."), *re.findall(r"%(?!(?:p|rs|r|rd|f|fd|h|hh)\d)[\w.]+", instruction)}


def main() -> None:
    libraries = [(LibNvvm(Path(sys.argv[1])), 80), (LibNvvm(Path(sys.argv[2])), 100)]
    rows = {(stem, "-"): "call\t-" for stem in CALLS_WITHOUT_PTX}
    earlier: dict[tuple[str, str], Probe] = {}
    for probe in probes():
        key = probe.stem, probe.types
        older = earlier.setdefault(key, probe)
        # One row has to serve every form of an intrinsic, unless its result tells them apart.
        if older.registers != probe.registers and not rows.get(key, "").startswith("call"):
            rows.pop(key, None)
            if older.params != probe.params:
                continue
            key = probe.stem, probe.results[0] if len(probe.results) == 1 else f"sl_{''.join(probe.results)}s"
        if key in rows:
            continue
        is_old = probe.stem.startswith(REPLACED)
        answer = None if is_old else ask_llc(probe)
        if is_known(probe, answer and answer[0], libraries):
            rows[key] = "call\t-"
        elif answer:
            rows[key] = f"{'pure' if answer[1] else 'effect'}\t{answer[0]}"
    print(HEADER)
    for (stem, types), cells in sorted(rows.items()):
        print(stem, types, cells, sep="\t")


if __name__ == "__main__":
    main()
