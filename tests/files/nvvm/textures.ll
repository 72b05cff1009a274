; RUN: llwright retarget --to nvvm %s
; LLVM: 7
; PTX: tex.1d.v4.f32.s32
; PTX: .texref image
target triple = "nvptx64-nvidia-cuda"

@image = addrspace(1) global i64 0

define float @fetch(i32 %x) {
  %first = call i64 @llvm.nvvm.texsurf.handle.internal.p1(ptr addrspace(1) @image)
  %second = call i64 @llvm.nvvm.texsurf.handle.p1(metadata ptr addrspace(1) @image, ptr addrspace(1) @image)
  %width = call i32 @llvm.nvvm.txq.width(i64 %first)
  %last = sub i32 %width, %x
  %texel = call { float, float, float, float } @llvm.nvvm.tex.unified.1d.v4f32.s32(i64 %second, i32 %last)
  %red = extractvalue { float, float, float, float } %texel, 0
  ret float %red
}

!nvvm.annotations = !{!0}

!0 = !{ptr addrspace(1) @image, !"texture", i32 1}
