; What only newer processors have.
; RUN: llwright retarget --to nvvm %s
; LLVM: 7
; ARCHITECTURE: 90
; PTX: .maxclusterrank 4
; PTX: cvta.param
; PTX: atom.sys.cas.b128
; PTX: atom.gpu.exch.b128
; PTX: ld.relaxed.sys.b128
; PTX: st.relaxed.sys.b128
; PTX: atom.sys.add.noftz.bf16
; PTX: elect.sync
; PTX: %clusterid.x
target triple = "nvptx64-nvidia-cuda"

%settings = type { i32, i32 }

define ptx_kernel void @grid(ptr byval(%settings) align 4 "nvvm.grid_constant" %settings, ptr %out) "nvvm.maxclusterrank"="4" {
  store ptr %settings, ptr %out
  ret void
}

define i128 @wide(ptr %p, i128 %v) #0 {
  %old = load atomic i128, ptr %p monotonic, align 16
  %pair = cmpxchg ptr %p, i128 %old, i128 %v monotonic monotonic
  %seen = extractvalue { i128, i1 } %pair, 0
  %last = atomicrmw xchg ptr %p, i128 %seen syncscope("device") monotonic
  store atomic i128 %last, ptr %p monotonic, align 16
  ret i128 %last
}

define bfloat @brain(ptr %p, bfloat %v) #0 {
  %old = atomicrmw fadd ptr %p, bfloat %v monotonic
  ret bfloat %old
}

define i32 @leader() {
  %pair = call { i32, i1 } @llvm.nvvm.elect.sync(i32 -1)
  %is_leader = extractvalue { i32, i1 } %pair, 1
  %cluster = call i32 @llvm.nvvm.read.ptx.sreg.clusterid.x()
  %result = select i1 %is_leader, i32 %cluster, i32 0
  ret i32 %result
}

attributes #0 = { "target-cpu"="sm_90a" }
