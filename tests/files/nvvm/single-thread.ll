; The keyword of LLVM 4 means what `syncscope("singlethread")` does, and needs no barrier.
; RUN: llwright retarget --to nvvm %s
; LLVM: 7
; NO PTX: membar
target triple = "nvptx64-nvidia-cuda"

define void @orders_one_thread() {
  fence singlethread seq_cst
  ret void
}
