; `--llvm` holds the result to the release too.
; RUN: llwright opt --llvm 6 -p 'amdgpu-convert-alloca<mcpu=gfx900>' %s
; LLVM: 6
; RUN: llwright opt --llvm 5 -p 'amdgpu-convert-alloca<mcpu=gfx900>' %s
; LLVM: none
define void @f(i32 %n) {
  %buffer = alloca i8, i32 %n
  ret void
}
