; RUN: llwright opt -p 'amdgpu-convert-alloca<mcpu=gfx1030>' %s
; LLVM: 22 23
declare i32 @personality(...)

declare void @use(ptr)

define void @f() personality ptr @personality {
  %caught = alloca i32
  invoke void @use(ptr %caught) to label %done unwind label %dispatch

dispatch:
  %switch = catchswitch within none [label %handler] unwind to caller

handler:
  %pad = catchpad within %switch [ptr null, i32 0, ptr %caught]
  catchret from %pad to label %done

done:
  ret void
}
