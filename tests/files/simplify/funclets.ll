; RUN: llwright opt -p always-inline %s
; LLVM: 22
declare void @work()
declare i32 @__CxxFrameHandler3(...)
declare i32 @__C_specific_handler(...)

define internal void @plain() alwaysinline {
  call void @work()
  ret void
}

define internal void @cleans() alwaysinline personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @work() to label %done unwind label %first
first:
  %inner = cleanuppad within none []
  ; This funclet unwinds to the next, so its call must not go to the caller's pad.
  call void @work() [ "funclet"(token %inner) ]
  cleanupret from %inner unwind label %second
second:
  %outer = cleanuppad within none []
  call void @work() [ "funclet"(token %outer) ]
  cleanupret from %outer unwind to caller
done:
  ret void
}

define internal void @catches() alwaysinline personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @work() to label %done unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %handler] unwind to caller
handler:
  %caught = catchpad within %switch [ptr null, i32 64, ptr null]
  catchret from %caught to label %done
done:
  ret void
}

define void @caller() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @cleans() to label %done unwind label %select
select:
  %choice = catchswitch within none [label %catch] unwind label %last
catch:
  %error = catchpad within %choice [ptr null, i32 64, ptr null]
  invoke void @catches() [ "funclet"(token %error) ] to label %handled unwind label %last
handled:
  catchret from %error to label %done
last:
  %way = phi i32 [ 1, %select ], [ 2, %catch ]
  %cleanup = cleanuppad within none []
  call void @plain() [ "funclet"(token %cleanup) ]
  ; These two stay.
  call void @catches() [ "funclet"(token %cleanup) ]
  call void @cleans() [ "funclet"(token %cleanup) ]
  cleanupret from %cleanup unwind to caller
done:
  ret void
}

; A fault of any instruction in the callee is caught, so it stays a call.
define void @structured() personality ptr @__C_specific_handler {
entry:
  invoke void @plain() to label %done unwind label %finally
finally:
  %pad = cleanuppad within none []
  cleanupret from %pad unwind to caller
done:
  ret void
}

define internal void @resumable() alwaysinline {
  call void @work() [ "deopt"(i32 2) ]
  ret void
}

define void @bundles() {
  call void @resumable() [ "deopt"(i32 1) ]
  call void @plain() [ "unknown"(i32 1) ]
  ret void
}
