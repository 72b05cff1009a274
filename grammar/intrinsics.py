#!/usr/bin/env python3
"""Updates intrinsics.tsv by asking a release's own library for its intrinsics.

    grammar/intrinsics.py 22=libLLVM-22.so 23=libLLVM-23.so

The answers of the releases that are not named stay as the table has them.

Where a release comes as static libraries only, link one from those of these that it has:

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
from pathlib import Path
from typing import Any, NamedTuple

TABLE = Path(__file__).with_name("intrinsics.tsv")
HEADER = """\
# The intrinsics that LLVM 5 or a later release has, sorted, with a row for each form. Written by intrinsics.py.
# A signature is the result and then the parameters, each in prefix form:
#   i32, float, token, svcount       that type
#   ptr3, to3 T                      a pointer into address space 3, to T where pointers are typed
#   v4 T, nx4 T, s2 T T              a fixed vector, a scalable vector, a struct
#   int0, fp0, vec0, addr0, any0     a free type of that class; the name spells these in order of number
#   addr1:0, addrs1:0                a free pointer to an element of free type 0, a free vector with one for each element
#   =0, lane0, *0, *lane0            free type 0 again, its element, a pointer to it, a pointer to its element
#   like0 T                          one T for each of its elements
#   wide0, narrow0, bits0            it with elements twice as wide, half as wide, or integers of their width
#   part0:3, split0:4                a third of its elements; each element cut into four
#   ...                              further arguments
# The immediates are the `immarg` parameters, counted from 0. `2:0..4` is one that must be from 0 to 3.
name\tsignature\timmediates\tfirst\tlast"""

# The kinds of `Intrinsic::IITDescriptor` in order, each with its first and last release.
KINDS = [
    ("void", 3, 99), ("...", 3, 99), ("mmx", 3, 99), ("token", 3, 99), ("metadata", 3, 99), ("half", 3, 99),
    ("bfloat", 11, 99), ("float", 3, 99), ("double", 3, 99), ("fp128", 7, 99), ("integer", 3, 99),
    ("vector", 3, 99), ("pointer", 3, 99), ("struct", 3, 99), ("free", 3, 99), ("wide", 3, 99), ("narrow", 3, 99),
    ("half vector", 3, 20), ("part", 21, 99), ("like", 3, 99), ("*", 3, 16), ("*lane", 4, 16), ("pointers", 3, 4),
    ("addrs", 5, 99), ("lane", 9, 99), ("scalable", 10, 10), ("halves", 10, 99), ("quarters", 10, 99),
    ("bits", 10, 99), ("x86_amx", 12, 99), ("ppc_fp128", 14, 99), ("addr", 15, 16), ("svcount", 17, 99),
]  # fmt: skip
# LLVM 23 put the kinds in another order, and packs their numbers differently.
FIRST_REORDERED = 23
REORDERED_KINDS = [
    "void", "...", "mmx", "token", "metadata", "half", "bfloat", "float", "double", "fp128", "integer", "vector",
    "pointer", "struct", "x86_amx", "ppc_fp128", "svcount", "externref", "funcref", "free", "=", "wide", "narrow",
    "part", "like", "lane", "halves", "quarters", "bits", "addrs",
]  # fmt: skip
REORDERED_CLASSES = ["any", "int", "fp", "addr"]
VECTOR_ONLY = 0x1000
CLASSES = {0: "any", 1: "int", 2: "fp", 3: "vec", 4: "addr", 7: "="}
FIRST_LISTED = 5
FIRST_IMMARG = 9
LAST_TYPED = 16
LAST_MMX = 19
LAST_INTRINSIC = "llvm.xcore.zext"
MOST_PARAMETERS = 256


class Form(NamedTuple):
    signature: str
    immediates: str


class StringRef(ctypes.Structure):
    _fields_ = (("data", ctypes.c_void_p), ("size", ctypes.c_size_t))


class Library:
    """The functions of `llvm::Intrinsic` in one release, called by their mangled names."""

    def __init__(self, release: float, path: str) -> None:
        self.release = release
        self.library = ctypes.CDLL(path, mode=os.RTLD_LAZY)
        self.context = self.pointer("LLVMContextCreate")
        # From 21 on, the attributes are those for one function type, which gives a `range` its width.
        integer = self.pointer("LLVMInt64TypeInContext", self.context)
        parameters = (ctypes.c_void_p * MOST_PARAMETERS)(*[integer] * MOST_PARAMETERS)
        self.type = self.pointer("LLVMFunctionType", integer, parameters, MOST_PARAMETERS, 0)

    def pointer(self, symbol: str, *arguments: Any) -> ctypes.c_void_p:
        function = getattr(self.library, symbol)
        function.restype = ctypes.c_void_p
        return ctypes.c_void_p(function(*arguments))

    def symbol(self, name: str, before: str = "", after: str = "") -> str:
        """`llvm::Intrinsic::NAME`, with the mangled parameters around its `ID`."""
        return f"_ZN4llvm9Intrinsic{len(name)}{name}E{before}{'j' if self.release >= 10 else 'NS0_2IDE'}{after}"

    def name(self, number: int) -> str:
        if self.release < 4:
            text = ctypes.c_char_p()  # The `std::string` of the old ABI is one pointer.
            self.pointer(self.symbol("getName", after="NS_8ArrayRefIPNS_4TypeEEE"), ctypes.byref(text), number, None, None)
            return (text.value or b"").decode()
        function = getattr(self.library, self.symbol("getBaseName" if self.release >= 13 else "getName"))
        function.restype = StringRef
        name = function(number)
        return ctypes.string_at(name.data, name.size).decode()

    def descriptors(self, number: int) -> Iterator[tuple[int, int, bool]]:
        """The kind, the number and the `scalable` bit of each descriptor of one intrinsic."""
        size, room = (12 if self.release >= 11 else 8), 512
        store = ctypes.create_string_buffer(size * room)
        start = ctypes.addressof(store)
        has_count = self.release >= 7
        header = struct.pack("PII", start, 0, room) if has_count else struct.pack("PPP", start, start, start + len(store))
        vector = ctypes.create_string_buffer(header)
        entries = self.symbol("getIntrinsicInfoTableEntries", after="RNS_15SmallVectorImplINS0_13IITDescriptorEEE")
        result = [ctypes.create_string_buffer(64)] if self.release >= FIRST_REORDERED else []
        self.pointer(entries, *result, number, vector)
        count = struct.unpack_from("PI", vector)[1] if has_count else (struct.unpack_from("PP", vector)[1] - start) // size
        for offset in range(0, count * size, size):
            kind, value = struct.unpack_from("II", store, offset)
            yield kind, value, self.release >= 11 and store[offset + 8] == b"\1"

    def immediates(self, number: int, parameters: int) -> Iterator[str]:
        if self.release < FIRST_IMMARG:
            return
        symbol = self.symbol("getAttributes", "RNS_11LLVMContextE", "PNS_12FunctionTypeE" if self.release >= 21 else "")
        attributes = self.pointer(symbol, self.context, number, self.type)
        for index in range(parameters):
            string = (ctypes.c_char_p * 4)()  # A `std::string` begins with the pointer to its text.
            self.pointer("_ZNK4llvm13AttributeList11getAsStringB5cxx11Ejb", string, ctypes.byref(attributes), index + 1, False)
            text = (string[0] or b"").decode()
            if "immarg" in text:
                bounds = re.search(r"range\(i64 (\S+), (\S+)\)", text)
                yield f"{index}:{bounds[1]}..{bounds[2]}" if bounds else str(index)


def words(release: float, parts: Iterator[tuple[int, int, bool]]) -> Iterator[str]:
    kinds = [name for name, first, last in KINDS if first <= release <= last]
    is_reordered = release >= FIRST_REORDERED
    for code, value, scalable in parts:
        index = value if is_reordered else value >> 3
        match (REORDERED_KINDS if is_reordered else kinds)[code]:
            case "free" if is_reordered:
                free = "vec" if value & VECTOR_ONLY else REORDERED_CLASSES[value >> 8 & 0xF]
                yield f"{free}{value & 0xFF}"
            case "addrs" if is_reordered:
                yield f"addrs{value & 0xFFFF}:{value >> 16}"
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
                yield f"{CLASSES[value & 7]}{index}"
            case "=" | "*" | "*lane" | "lane" | "like" | "wide" | "narrow" | "bits" as kind:
                yield f"{kind}{index}"
            case "pointers":
                yield from (f"like{index}", f"*lane{index}")
            case "addr" | "addrs" as kind:
                yield f"{kind}{value >> 16}:{value & 0xFFFF}"
            case "mmx":
                yield from ("x86_mmx",) if release <= LAST_MMX else ("v1", "i64")
            case "half vector":
                yield f"part{index}:2"
            case "part":
                yield f"part{value & 0xFFFF}:{value >> 16}"
            case "halves":
                yield f"split{index}:2"
            case "quarters":
                yield f"split{index}:4"
            case plain:
                yield plain


def forms(release: float, path: str) -> dict[str, Form]:
    library = Library(release, path)
    found: dict[str, Form] = {}
    while LAST_INTRINSIC not in found:
        number = len(found) + 1
        signature = list(words(release, library.descriptors(number)))
        for index, word in enumerate(signature):  # Old releases write a match as a repetition.
            if (free := re.fullmatch(r"(?:any|int|fp|vec|addr)(\d)", word)) and word in signature[:index]:
                signature[index] = f"={free[1]}"
        immediates = " ".join(library.immediates(number, len(signature) - 1))
        found[library.name(number)] = Form(" ".join(signature), immediates or "-")
    return found


def opaque(signature: str) -> str:
    """A signature as it reads from LLVM 17 on, without pointees."""
    signature = re.sub(r"\bto(\d+)(?: (?:to|v|nx)\d+)* \S+", r"ptr\1", signature)
    return re.sub(r"\b(addr\d+):\d+", r"\1", re.sub(r"\*\w+", "ptr0", signature))


def known_forms(newest_asked: float) -> dict[float, dict[str, Form]]:
    """What the table says of each release, oldest first."""
    rows = [line.split("\t") for line in TABLE.read_text().splitlines() if not line.startswith("#")][1:]
    newest = int(max(newest_asked, *(float(row[3]) for row in rows)))
    return {
        release: {
            f"llvm.{name}": Form(signature, immediates)
            for name, signature, immediates, first, last in rows
            if float(first) <= release and (last == "-" or release <= float(last))
        }
        for release in (3.8, 3.9, *range(4, newest + 1))
    }


def main() -> None:
    paths = {float(release): path for release, _, path in (word.partition("=") for word in sys.argv[1:])}
    tables = known_forms(max(paths))
    releases = list(tables)
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:  # Two releases cannot share a process.
        tables |= dict(zip(paths, pool.map(forms, paths, paths.values()), strict=True))
    lines = [HEADER]
    for name in sorted({name for release, table in tables.items() if release >= FIRST_LISTED for name in table}):
        typed = tables[LAST_TYPED].get(name)
        history = [(release, tables[release].get(name)) for release in releases]
        for index, (release, form) in enumerate(history):
            if typed and form and form.signature == opaque(typed.signature):
                history[index] = release, form._replace(signature=typed.signature)
        for form, run in groupby(history, lambda entry: entry[1]):
            span = [release for release, _ in run]
            first = "3.7" if span[0] == releases[0] else f"{span[0]:g}"  # There is no LLVM 3.7 to ask.
            last = "-" if span[-1] == releases[-1] else f"{span[-1]:g}"
            if form:
                lines.append("\t".join([name.removeprefix("llvm."), *form, first, last]))
    TABLE.write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
