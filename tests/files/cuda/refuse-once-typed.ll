; RUN: llwright patch-hostside --hostrawfile %s --devicellfile inputs/opaque.ll --hostpatchedfile - --device-llvm 7
; LLVM: none
; Typed pointers show the `double` that the opaque one hid.

define void @clear(ptr %arguments) {
  call i32 @cudaLaunchKernel(ptr @clear, i64 1, i32 1, i64 1, i32 1, ptr %arguments, i64 0, ptr null)
  ret void
}

declare i32 @cudaLaunchKernel(ptr, i64, i32, i64, i32, ptr, i64, ptr)
