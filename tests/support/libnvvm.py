#!/usr/bin/env python3
"""Compiles a module to PTX with NVIDIA's libNVVM, which needs no GPU.

    libnvvm.py FOLDER [OPTION...] < MODULE

FOLDER holds the library and libdevice. The options are libNVVM's own, such as `-arch=compute_80`.
"""

import ctypes
import sys
from pathlib import Path


class Rejected(Exception):
    """libNVVM's verifier or its compiler gave up. The argument is its log."""


class LibNvvm:
    """One release of the library, with its libdevice."""

    def __init__(self, folder: Path) -> None:
        self.library = ctypes.CDLL(str(next(folder.rglob("libnvvm.so*"))))
        self.libdevice = next(folder.rglob("libdevice.10.bc")).read_bytes()

    def compile(self, module: bytes, options: list[str]) -> str:
        """The PTX of a module in text or bitcode. On some faults the library ends the process."""
        nvvm, program = self.library, ctypes.c_void_p()
        nvvm.nvvmCreateProgram(ctypes.byref(program))
        nvvm.nvvmAddModuleToProgram(program, module, ctypes.c_size_t(len(module)), b"module")
        nvvm.nvvmLazyAddModuleToProgram(program, self.libdevice, ctypes.c_size_t(len(self.libdevice)), b"libdevice")
        array = (ctypes.c_char_p * len(options))(*(option.encode() for option in options))
        for step in (nvvm.nvvmVerifyProgram, nvvm.nvvmCompileProgram):
            if step(program, len(options), array):
                raise Rejected(self.fetch(program, "ProgramLog"))
        return self.fetch(program, "CompiledResult")

    def fetch(self, program: ctypes.c_void_p, what: str) -> str:
        size = ctypes.c_size_t()
        self.library[f"nvvmGet{what}Size"](program, ctypes.byref(size))
        text = ctypes.create_string_buffer(size.value)
        self.library[f"nvvmGet{what}"](program, text)
        return text.value.decode(errors="replace")


def main() -> None:
    try:
        print(LibNvvm(Path(sys.argv[1])).compile(sys.stdin.buffer.read(), sys.argv[2:]), end="")
    except Rejected as log:
        sys.exit(str(log))


if __name__ == "__main__":
    main()
