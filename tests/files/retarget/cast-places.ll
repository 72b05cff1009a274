; RUN: llwright retarget --to 14 %s
; LLVM: 14
declare ptr @find()
declare i32 @__CxxFrameHandler3(...)

; The cast of an invoke's result needs a block of its own.
define i64 @invoked(ptr %p, i1 %known) personality ptr @__CxxFrameHandler3 {
entry:
  br i1 %known, label %join, label %search
search:
  %found = invoke ptr @find() to label %join unwind label %failed
join:
  %address = phi ptr [ %p, %entry ], [ %found, %search ]
  %value = load i64, ptr %address
  ret i64 %value
failed:
  %pad = cleanuppad within none []
  cleanupret from %pad unwind to caller
}

; No cast can stand in the block of a catchswitch.
define void @funclets(ptr %p) personality ptr @__CxxFrameHandler3 {
entry:
  store float 0.0, ptr %p
  invoke ptr @find() to label %done unwind label %dispatch
dispatch:
  %live = phi ptr [ %p, %entry ]
  %switch = catchswitch within none [label %handler] unwind to caller
handler:
  %pad = catchpad within %switch [ptr null, i32 64, ptr null]
  store i32 1, ptr %live
  catchret from %pad to label %done
done:
  ret void
}

define void @jump(ptr %p) {
  callbr void asm "", "r,!i,~{memory}"(ptr %p) to label %next [label %far]
next:
  ret void
far:
  ret void
}
