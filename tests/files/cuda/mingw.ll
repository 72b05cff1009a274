; RUN: llwright patch-hostside --hostrawfile %s --devicellfile inputs/small.ll --hostpatchedfile - | grep '^.llwright.*comdat'
; LLVM: none
; COFF merges the configuration stacks of several objects only through a comdat, and MinGW uses
; COFF although its triple does not say `windows`.

target triple = "x86_64-w64-mingw32"

define void @configure(ptr %size) {
  %pushed = call i32 @__cudaPushCallConfiguration(ptr %size, ptr %size, i64 0, ptr null)
  ret void
}

declare i32 @__cudaPushCallConfiguration(ptr, ptr, i64, ptr)
