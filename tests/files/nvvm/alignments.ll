; How a value is aligned as it is passed, which decides where the host puts a kernel's arguments.
; RUN: llwright retarget --to nvvm %s
; LLVM: 7
; PTX: .align 16 .b8 kernel_param_1[8]
; PTX: .align 32 .b8 param0[8]
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr %indirect, { i32, i32 } alignstack(16) %pair) {
  %result = call alignstack(8) { i32, i32 } %indirect({ i32, i32 } alignstack(32) %pair)
  ret void
}
