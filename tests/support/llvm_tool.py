#!/usr/bin/env python3
"""`llvm-as`, `llvm-dis`, `opt` or `llc` for a release of which only the library is packaged.

    llvm_tool.py LIBRARY TOOL [OPTION...] [FILE]

LLVM's own reader, verifier, passes, back ends and writers do the work, through its C interface.
"""

import argparse
import ctypes
import sys
from pathlib import Path

RETURN_STATUS = 2
DEFAULT_LEVEL = 2
BACK_ENDS = (
    "AArch64", "AMDGPU", "ARM", "AVR", "BPF", "Hexagon", "LoongArch", "MSP430", "Mips", "NVPTX", "PowerPC", "RISCV",
    "Sparc", "SystemZ", "WebAssembly", "X86",
)  # fmt: skip


class Llvm:
    """A library, and the one context in which it reads modules."""

    def __init__(self, path: str) -> None:
        self.library = ctypes.CDLL(path)
        self.context = self.pointer("LLVMContextCreate")

    def pointer(self, name: str, *arguments: object) -> ctypes.c_void_p:
        function = self.library[name]
        function.restype = ctypes.c_void_p
        return ctypes.c_void_p(function(*arguments))

    def read(self, data: bytes, name: str) -> ctypes.c_void_p:
        size = ctypes.c_size_t(len(data))
        buffer = self.pointer("LLVMCreateMemoryBufferWithMemoryRangeCopy", data, size, name.encode())
        module, fault = ctypes.c_void_p(), ctypes.c_char_p()
        failed = self.library.LLVMParseIRInContext2(self.context, buffer, ctypes.byref(module), ctypes.byref(fault))
        if failed or self.library.LLVMVerifyModule(module, RETURN_STATUS, ctypes.byref(fault)):
            sys.exit((fault.value or b"invalid module").decode(errors="replace"))
        return module

    def optimise(self, module: ctypes.c_void_p, passes: str) -> None:
        options = self.pointer("LLVMCreatePassBuilderOptions")
        if error := self.pointer("LLVMRunPasses", module, passes.encode(), None, options):
            sys.exit(ctypes.string_at(self.pointer("LLVMGetErrorMessage", error)).decode())

    def text(self, module: ctypes.c_void_p) -> bytes:
        return ctypes.string_at(self.pointer("LLVMPrintModuleToString", module))

    def bitcode(self, module: ctypes.c_void_p) -> bytes:
        return self.contents(self.pointer("LLVMWriteBitcodeToMemoryBuffer", module))

    def machine(self, module: ctypes.c_void_p, triple: str, cpu: str, features: str) -> ctypes.c_void_p:
        """The back end for `triple`. It gives `module` its triple and its data layout, as `llc` does."""
        for name in BACK_ENDS:
            for part in ("TargetInfo", "Target", "TargetMC", "AsmPrinter", "AsmParser"):
                if hasattr(self.library, f"LLVMInitialize{name}{part}"):
                    self.pointer(f"LLVMInitialize{name}{part}")
        full = self.pointer("LLVMNormalizeTargetTriple", triple.encode()) if triple else self.pointer("LLVMGetTarget", module)
        target, fault = ctypes.c_void_p(), ctypes.c_char_p()
        if self.library.LLVMGetTargetFromTriple(full, ctypes.byref(target), ctypes.byref(fault)):
            sys.exit((fault.value or b"unknown target").decode())
        machine = self.pointer("LLVMCreateTargetMachine", target, full, cpu.encode(), features.encode(), DEFAULT_LEVEL, 0, 0)
        self.pointer("LLVMSetTarget", module, full)
        self.pointer("LLVMSetModuleDataLayout", module, self.pointer("LLVMCreateTargetDataLayout", machine))
        return machine

    def assembly(self, module: ctypes.c_void_p, machine: ctypes.c_void_p) -> bytes:
        buffer, fault = ctypes.c_void_p(), ctypes.c_char_p()
        if self.library.LLVMTargetMachineEmitToMemoryBuffer(machine, module, 0, ctypes.byref(fault), ctypes.byref(buffer)):
            sys.exit((fault.value or b"no code").decode())
        return self.contents(buffer)

    def contents(self, buffer: ctypes.c_void_p) -> bytes:
        size = self.pointer("LLVMGetBufferSize", buffer).value or 0
        return ctypes.string_at(self.pointer("LLVMGetBufferStart", buffer), size)


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("library")
    parser.add_argument("tool", choices=["llvm-as", "llvm-dis", "opt", "llc"])
    parser.add_argument("input", nargs="?", default="-")
    parser.add_argument("-o", dest="output", default="-")
    parser.add_argument("-S", dest="as_text", action="store_true")
    parser.add_argument("-passes")
    parser.add_argument("-disable-output", action="store_true")
    for option in ("-mtriple", "-mcpu", "-mattr"):
        parser.add_argument(option, default="")
    parser.add_argument("-print-after-all", action="store_true", help="prints the module once")
    parser.add_argument("-O0", "-disable-symbolication", action="store_true", help="ignored")
    options = parser.parse_intermixed_args()

    llvm = Llvm(options.library)
    if options.input == "-":
        module = llvm.read(sys.stdin.buffer.read(), "<stdin>")
    else:
        module = llvm.read(Path(options.input).read_bytes(), options.input)
    if options.passes:
        llvm.optimise(module, options.passes)
    if options.disable_output:
        return
    if options.tool == "llc":
        machine = llvm.machine(module, options.mtriple, options.mcpu, options.mattr)
        if options.print_after_all:
            sys.stderr.buffer.write(llvm.text(module))
            sys.stderr.flush()
        result = llvm.assembly(module, machine)
    else:
        result = llvm.text(module) if options.as_text or options.tool == "llvm-dis" else llvm.bitcode(module)
    if options.output == "-":
        sys.stdout.buffer.write(result)
    else:
        Path(options.output).write_bytes(result)


if __name__ == "__main__":
    main()
