; RUN: llwright opt -p always-inline %s
; LLVM: 22
declare void @work()
declare i32 @personality(...)

; It stays a call, because no phi can bring a token to the caller's handler.
define internal void @guarded() alwaysinline personality ptr @personality {
entry:
  invoke void @work() to label %done unwind label %cleanup
cleanup:
  %inner = landingpad token cleanup
  resume token %inner
done:
  ret void
}

define void @caller() personality ptr @personality {
entry:
  invoke void @guarded() to label %done unwind label %cleanup
cleanup:
  %outer = landingpad token cleanup
  ret void
done:
  ret void
}
