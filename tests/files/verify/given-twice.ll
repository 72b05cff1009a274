; Of two values with one name, only the one that LLVM keeps is checked.
; RUN: llwright verify --llvm 22 %s
; RUN: llwright fmt %s
; LLVM: 22
declare void @callee()

define i32 @in_place(ptr %p) "frame-pointer"="some" "frame-pointer"="all" {
  %v = load i32, ptr %p, !range !0, !range !1
  call void @callee() #1
  ret i32 %v
}

define void @group_wins() #0 "frame-pointer"="some" {
  ret void
}

attributes #0 = { "frame-pointer"="all" }
attributes #1 = { speculatable }
; The second group replaces the first.
attributes #1 = { nounwind }

!0 = !{}
!1 = !{i32 0, i32 2}
