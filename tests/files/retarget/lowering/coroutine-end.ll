; Only a result that is used is asked of `llvm.coro.is_in_ramp`.
; RUN: llwright retarget --to 22 %s
; LLVM: 22
define i1 @ends(ptr %handle) {
  %unused = call i1 @llvm.coro.end(ptr %handle, i1 false, token none)
  %resumed = call i1 @llvm.coro.end(ptr %handle, i1 true, token none)
  ret i1 %resumed
}

declare i1 @llvm.coro.end(ptr, i1, token)
