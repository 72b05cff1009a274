; RUN: llwright patch-hostside --hostrawfile %s --devicellfile inputs/small.ll --hostpatchedfile -
; LLVM: none
; A launch that is not CUDA's, and a classic function that may be called from anywhere.

@set_up = global ptr @cudaSetupArgument

define void @tick() {
  call i32 @cudaLaunchKernel(ptr @tick, i32 1, i32 1, ptr null, i64 0, ptr null)
  ret void
}

declare i32 @cudaSetupArgument(ptr, i64, i64)
declare i32 @cudaLaunchKernel(ptr, i32, i32, ptr, i64, ptr)
