; Fences around relaxed accesses give each ordering and scope.
; RUN: llwright retarget --to nvvm %s
; LLVM: 7
; PTX: fence.acq_rel.sys
; PTX: fence.acq_rel.cta
; PTX: membar.gl
; PTX: ld.volatile
; PTX: st.volatile
; PTX: atom.sys.add.u32
; PTX: atom.sys.cas.b64
target triple = "nvptx64-nvidia-cuda"

define void @fences() #0 {
  fence seq_cst
  fence syncscope("device") seq_cst
  fence syncscope("block") release
  fence syncscope("cluster") acquire
  fence syncscope("singlethread") seq_cst
  ret void
}

define void @loads_and_stores(ptr %p, ptr %q) #0 {
  %a = load atomic float, ptr %p acquire, align 4
  store atomic float %a, ptr %q release, align 4
  %b = load atomic ptr, ptr %p seq_cst, align 8
  store atomic ptr %b, ptr %q syncscope("block") seq_cst, align 8
  %c = load atomic i8, ptr %p unordered, align 1
  store atomic i8 %c, ptr %q monotonic, align 1
  ret void
}

define i32 @updates(ptr %p, i32 %v) #0 {
  %system = atomicrmw sub ptr %p, i32 %v seq_cst
  %device = atomicrmw umax ptr %p, i32 %system syncscope("device") acquire
  %signed = atomicrmw min ptr %p, i32 %device monotonic
  ret i32 %signed
}

define { ptr, i1 } @exchange(ptr %p, ptr %old, ptr %new) #0 {
  %outcome = cmpxchg weak ptr %p, ptr %old, ptr %new release acquire
  ret { ptr, i1 } %outcome
}

; This processor has no scopes, and only one kind of fence.
define i32 @maxwell(ptr %p) "target-cpu"="sm_52" {
  %old = atomicrmw add ptr %p, i32 1 acq_rel
  ret i32 %old
}

attributes #0 = { "target-cpu"="sm_80" }
