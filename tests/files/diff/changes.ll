; RUN: llwright diff %s inputs/changes.ll
; RUN: llwright diff --brief inputs/changes.ll %s
; RUN: llwright diff %s inputs/absent.ll
; LLVM: none
target triple = "amdgcn-amd-amdhsa"

%pair = type { i32, float }

$group = comdat any

@0 = private constant [2 x i8] c"hi"
@1 = private constant i8 1
@member = global %pair zeroinitializer, comdat($group)
@greeting = global ptr @0
@old = global i8 0

define i32 @inserted(i32 %0) {
  %2 = add i32 %0, 1
  %3 = mul i32 %2, 2
  %4 = xor i32 %3, 3
  %5 = add i32 %4, 4
  %6 = mul i32 %5, 5
  %7 = xor i32 %6, 6
  %8 = add i32 %7, 7
  ret i32 %8
}

define i32 @replaced(i32 %a, i32 %b) #0 {
  %sum = add i32 %a, %b
  %twice = shl i32 %sum, 1
  %swapped = sub i32 %twice, %a
  ret i32 %swapped
}

define i32 @new_parameter(i32 %0) {
  %2 = add i32 %0, 1
  ret i32 %2
}

define void @deep() {
  br label %loop

loop:
  br label %loop, !llvm.loop !0
}

define void @scopes(ptr %p) {
  store i8 1, ptr %p, align 1, !alias.scope !{!3}
  store i8 2, ptr %p, align 1, !noalias !{!3}
  ret void
}

attributes #0 = { nounwind "target-cpu"="gfx900" }

!list = !{!1, !5}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.count", i32 4}
!2 = distinct !{!2}
!3 = distinct !{!3, !2}
!5 = !{!"last"}

!generic = !{!8}
!8 = !GenericDINode(tag: 1, operands: {!"one", !5})

@2 = private constant i16 2
!described = !{!9}
!9 = !{ptr @2}
