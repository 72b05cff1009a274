; What the processor lacks is a loop, and a thread's own memory needs no atomics.
; RUN: llwright retarget --to nvvm %s
; LLVM: 7
; PTX: atom.sys.cas.b32
; NO PTX: trap
target triple = "nvptx64-nvidia-cuda"

define i32 @nand(ptr %p, i32 %v) {
  %old = atomicrmw nand ptr %p, i32 %v syncscope("device") monotonic
  ret i32 %old
}

define { i16, i1 } @narrow(ptr %p, i16 %old, i16 %new) {
  %outcome = cmpxchg ptr %p, i16 %old, i16 %new acquire monotonic
  ret { i16, i1 } %outcome
}

define float @private(i64 %i, float %v) {
  %array = alloca [4 x float]
  store [4 x float] zeroinitializer, ptr %array
  %slot = getelementptr float, ptr %array, i64 %i
  %old = atomicrmw fadd ptr %slot, float %v monotonic
  ret float %old
}
