; CUDA 12.9 would pass and return none of these values.
; RUN: llwright retarget --to nvvm %s
; LLVM: 7
; PTX: add.f16x2
; PTX: fma.rn.f16
; PTX: st.param.b32 [func_retval0
; PTX: = 15360;
target triple = "nvptx64-nvidia-cuda"

%pair = type { half, half }

@one = global half 1.0

define half @scalar(half %x) {
  %product = call fast half @llvm.fma.f16(half %x, half %x, half 2.0)
  %is_small = fcmp olt half %product, %x
  %result = select i1 %is_small, half %x, half %product
  ret half %result
}

define <2 x half> @vector(<2 x half> %x) {
  %sum = fadd <2 x half> %x, <half 1.0, half -0.0>
  ret <2 x half> %sum
}

define float @in_memory(ptr byval(%pair) %p) {
  %x = load half, ptr %p
  %wide = fpext half %x to float
  ret float %wide
}

define bfloat @brain(bfloat %x) {
  ret bfloat %x
}
