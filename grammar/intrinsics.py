#!/usr/bin/env python3
"""Writes intrinsics.tsv by asking each release's own library for its intrinsics.

    grammar/intrinsics.py 5=libLLVM-5.so 6=libLLVM-6.so ... 22=libLLVM-22.so > grammar/intrinsics.tsv

Where a release comes as static libraries only, link one from them:

    c++ -shared -o libLLVM-5.so -Wl,--whole-archive libLLVMCore.a -Wl,--no-whole-archive \\
        libLLVMBinaryFormat.a libLLVMSupport.a libLLVMDemangle.a
"""

import ctypes
import os
import re
import struct
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import groupby
from typing import Any

HEADER = """\
# The intrinsics of LLVM 5 and later, sorted, with a row for each signature. Written by intrinsics.py.
# A signature is the result and then the parameters, each in prefix form:
#   i32, float, quad, mmx          that type
#   ptr3, to3 T                    a pointer into address space 3, to T where pointers are typed
#   v4 T, nx4 T, s2 T T            a fixed vector, a scalable vector, a struct
#   int0, fp0, vec0, addr0, any0   a free type of that class; the name spells these in order of number
#   =0, *0, *lane0                 that free type again, a pointer to it, a pointer to its element
#   _                              another type that follows from a free one, or an opaque target type
#   ...                            further arguments
name\tsignature\tfirst\tlast"""

# The kinds of `Intrinsic::IITDescriptor` in order, each with its first and last release.
KINDS = [
    ("void", 5, 99), ("...", 5, 99), ("mmx", 5, 99), ("token", 5, 99), ("metadata", 5, 99), ("half", 5, 99),
    ("bfloat", 11, 99), ("float", 5, 99), ("double", 5, 99), ("quad", 7, 99), ("integer", 5, 99),
    ("vector", 5, 99), ("pointer", 5, 99), ("struct", 5, 99), ("free", 5, 99), ("_", 5, 99), ("_", 5, 99),
    ("_", 5, 99), ("as wide", 5, 99), ("*", 5, 16), ("*lane", 5, 16), ("addresses", 5, 99), ("_", 9, 99),
    ("scalable", 10, 10), ("_", 10, 99), ("_", 10, 99), ("_", 10, 99), ("x86_amx", 12, 99),
    ("ppc_fp128", 14, 99), ("address", 15, 16), ("_", 17, 99),
]  # fmt: skip
CLASSES = {0: "any", 1: "int", 2: "fp", 3: "vec", 4: "addr", 7: "="}
LAST_TYPED = 16
LAST_INTRINSIC = "llvm.xcore.zext"


class StringRef(ctypes.Structure):
    _fields_ = (("data", ctypes.c_void_p), ("size", ctypes.c_size_t))


def function(library: ctypes.CDLL, release: int, name: str, more: str = "") -> Any:
    """`llvm::Intrinsic::NAME(ID, ...)`, where `more` mangles the further parameters."""
    return library[f"_ZN4llvm9Intrinsic{len(name)}{name}E{'j' if release >= 10 else 'NS0_2IDE'}{more}"]


def descriptors(library: ctypes.CDLL, release: int, number: int) -> Iterator[tuple[int, int, bool]]:
    """The kind, the number and the `scalable` bit of each descriptor of one intrinsic."""
    size, room = (12 if release >= 11 else 8), 512
    store = ctypes.create_string_buffer(size * room)
    start = ctypes.addressof(store)
    header = struct.pack("PII", start, 0, room) if release >= 7 else struct.pack("PPP", start, start, start + len(store))
    vector = ctypes.create_string_buffer(header)
    function(library, release, "getIntrinsicInfoTableEntries", "RNS_15SmallVectorImplINS0_13IITDescriptorEEE")(number, vector)
    if release >= 7:
        count = struct.unpack_from("PI", vector)[1]
    else:
        count = (struct.unpack_from("PP", vector)[1] - start) // size
    for offset in range(0, count * size, size):
        kind, value = struct.unpack_from("II", store, offset)
        yield kind, value, release >= 11 and store[offset + 8] == b"\1"


def words(release: int, parts: Iterator[tuple[int, int, bool]]) -> Iterator[str]:
    kinds = [name for name, first, last in KINDS if first <= release <= last]
    for code, value, scalable in parts:
        match kinds[code]:
            case "integer":
                yield f"i{value}"
            case "vector":
                yield f"nx{value}" if scalable else f"v{value}"
            case "scalable":
                yield f"nx{next(parts)[1]}"
            case "pointer":
                yield f"to{value}" if release <= LAST_TYPED else f"ptr{value}"
            case "struct":
                yield f"s{value}"
            case "free":
                yield f"{CLASSES[value & 7]}{value >> 3}"
            case "*" | "*lane" as kind:
                yield f"{kind}{value >> 3}"
            case "addresses":
                yield f"vec{value >> 16}"
            case "address":
                yield f"addr{value >> 16}"
            case "as wide":
                next(parts)
                yield "_"
            case plain:
                yield plain


def signatures(release: int, path: str) -> dict[str, str]:
    library = ctypes.CDLL(path, mode=os.RTLD_LAZY)
    get_name = function(library, release, "getBaseName" if release >= 13 else "getName")
    get_name.restype = StringRef
    found: dict[str, str] = {}
    while LAST_INTRINSIC not in found:
        number = len(found) + 1
        name = get_name(number)
        signature = list(words(release, descriptors(library, release, number)))
        for index, word in enumerate(signature):  # Old releases write a match as a repetition.
            if (free := re.fullmatch(r"(?:any|int|fp|vec|addr)(\d)", word)) and word in signature[:index]:
                signature[index] = f"={free[1]}"
        found[ctypes.string_at(name.data, name.size).decode()] = " ".join(signature)
    return found


def opaque(signature: str) -> str:
    """A signature as it reads from LLVM 17 on, without pointees."""
    return re.sub(r"\*\w+", "ptr0", re.sub(r"\bto(\d+)(?: (?:to|v|nx)\d+)* \S+", r"ptr\1", signature))


def main() -> None:
    paths = {int(release): path for release, _, path in (word.partition("=") for word in sys.argv[1:])}
    releases = sorted(paths)
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:  # Two releases cannot share a process.
        tables = dict(zip(releases, pool.map(signatures, releases, map(paths.get, releases)), strict=True))
    print(HEADER)
    for name in sorted({name for table in tables.values() for name in table}):
        typed = tables[LAST_TYPED].get(name, "")
        history = [(release, tables[release].get(name)) for release in releases]
        history = [(release, typed if found == opaque(typed) else found) for release, found in history]
        for signature, run in groupby(history, lambda entry: entry[1]):
            span = [release for release, _ in run]
            last = "-" if span[-1] == releases[-1] else span[-1]
            if signature:
                print(name.removeprefix("llvm."), signature, span[0], last, sep="\t")


if __name__ == "__main__":
    main()
