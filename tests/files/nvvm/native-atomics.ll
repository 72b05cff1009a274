; None of these becomes a loop.
; RUN: llwright retarget --to nvvm %s
; LLVM: 7
; PTX: atom.sys.add.f32
; PTX: atom.gpu.global.add.f64
; PTX: atom.sys.add.noftz.f16
; PTX: atom.sys.add.noftz.f16x2
; PTX: atom.cta.inc.u32
; PTX: atom.sys.shared.dec.u32
; PTX: atom.shared.or.b32
; NO PTX: cas
target triple = "nvptx64-nvidia-cuda"

@tile = addrspace(3) global [4 x i32] undef

define void @floats(ptr %p, ptr addrspace(1) %q, float %f, double %d, half %h, <2 x half> %pair) #0 {
  %a = atomicrmw fadd ptr %p, float %f monotonic
  %b = atomicrmw fadd ptr addrspace(1) %q, double %d syncscope("device") monotonic
  %c = atomicrmw fadd ptr %p, half %h monotonic
  %e = atomicrmw fadd ptr %p, <2 x half> %pair release
  ret void
}

define i32 @integers(ptr %p, i64 %i) #0 {
  %a = atomicrmw uinc_wrap ptr %p, i32 9 syncscope("block") monotonic
  %slot = getelementptr i32, ptr addrspacecast (ptr addrspace(3) @tile to ptr), i64 %i
  %b = atomicrmw udec_wrap ptr %slot, i32 %a monotonic
  %c = atomicrmw or ptr %slot, i32 %b monotonic
  ret i32 %c
}

attributes #0 = { "target-cpu"="sm_70" }
