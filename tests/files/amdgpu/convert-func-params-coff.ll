; For Windows, a function that has the name of a comdat cannot be private.
; RUN: llwright opt -p 'amdgpu-convert-func-params<mcpu=gfx900>' %s
; LLVM: 14 22
target triple = "x86_64-pc-windows-msvc"

$f = comdat any

@guard = linkonce_odr global i8 0, comdat($f)

define linkonce_odr void @f() comdat {
  ret void
}
