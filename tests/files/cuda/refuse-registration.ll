; RUN: llwright patch-hostside --hostrawfile %s --devicellfile inputs/small.ll --hostpatchedfile -
; LLVM: none
; Registration that is not clang's would leave a call of a function that has gone.

define void @register(ptr %binary) {
  call ptr @__cudaRegisterFatBinary(ptr %binary)
  ret void
}

declare ptr @__cudaRegisterFatBinary(ptr)
