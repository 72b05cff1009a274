; RUN: llwright retarget --llvm 23 --to 22 --message-format short %s
; RUN: llwright retarget --llvm 22 --to 23 --message-format short %s
; LLVM: none
; RUN: llwright retarget --llvm 22 --to 19 %s
; LLVM: 19
; RUN: sed s/i686/x86_64/ %s | llwright retarget --llvm 23 --to 22 -
; LLVM: 22
target triple = "i686-unknown-linux-gnu"

define void @resume(ptr %handle) {
  call void @llvm.coro.resume(ptr %handle)
  ret void
}

declare void @llvm.coro.resume(ptr)
