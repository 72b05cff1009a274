; RUN: llwright retarget --llvm 23 --to 22 %s
; LLVM: 22
; RUN: llwright retarget --llvm 23 --to 14 %s
; LLVM: 14
; RUN: sed s/nvptx64/nvptx/ %s | llwright retarget --llvm 23 --to 22 --message-format short -
; LLVM: none
target triple = "nvptx64-nvidia-cuda"

define void @enough(ptr %p, ptr addrspace(3) %shared) "target-cpu"="sm_70" {
  %device = atomicrmw add ptr %p, i32 1 syncscope("device") monotonic, align 4
  %block = atomicrmw add ptr addrspace(3) %shared, i32 1 monotonic, align 4
  ret void
}

define void @weakened(ptr %p) "target-cpu"="sm_70" {
  %system = atomicrmw umax ptr %p, i32 1 monotonic, align 4
  %ordered = atomicrmw add ptr %p, i32 1 syncscope("device") acq_rel, align 4
  %real = atomicrmw fadd ptr %p, float 1.0 monotonic, align 4
  %pointer = atomicrmw xchg ptr %p, ptr null monotonic, align 8
  %looped = atomicrmw fmax ptr %p, float 1.0 monotonic, align 4
  %outcome = cmpxchg ptr %p, i64 1, i64 2 seq_cst seq_cst, align 8
  ret void
}

define void @acquires_on_failure(ptr %p) "target-cpu"="sm_70" {
  %outcome = cmpxchg ptr %p, i32 1, i32 2 syncscope("device") monotonic acquire, align 4
  ret void
}

define void @stays_volatile(ptr %p) "target-cpu"="sm_70" {
  %same = atomicrmw volatile or ptr %p, i32 0 syncscope("device") acquire, align 4
  %outcome = cmpxchg volatile ptr %p, i32 1, i32 2 syncscope("device") acquire acquire, align 4
  ret void
}
