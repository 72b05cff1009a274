target triple = "amdgcn-amd-amdpal"

module asm "nop"

%pair = type { i64, float }

$group = comdat largest

@0 = private constant [2 x i8] c"ho"
@member = global %pair zeroinitializer, comdat($group)
@greeting = global ptr @0
@new = global i8 0, !note !7

define i32 @inserted(i32 %0) {
  %2 = add i32 %0, 1
  %3 = shl i32 %2, 1
  %4 = mul i32 %3, 2
  %5 = xor i32 %4, 3
  %6 = add i32 %5, 4
  %7 = mul i32 %6, 5
  %8 = xor i32 %7, 6
  %9 = add i32 %8, 7
  ret i32 %9
}

define i32 @replaced(i32 %a, i32 %b) #0 {
  %sum = or i32 %a, %b
  %twice = shl i32 %sum, 1
  %swapped = sub i32 %a, %twice
  ret i32 %swapped
}

define i32 @new_parameter(ptr %0, i32 %1) {
  %3 = add i32 %1, 1
  ret i32 %3
}

define void @deep() {
  br label %loop

loop:
  br label %loop, !llvm.loop !0
}

define void @scopes(ptr %p) {
  store i8 1, ptr %p, align 1, !alias.scope !{!3}
  store i8 2, ptr %p, align 1, !noalias !{!4}
  ret void
}

attributes #0 = { nounwind "target-cpu"="gfx90a" }

!list = !{!6, !1, !5}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.count", i32 8}
!2 = distinct !{!2}
!3 = distinct !{!3, !2}
!4 = distinct !{!4, !2}
!5 = !{!"last"}
!6 = !{!"first"}
!7 = !{!"new"}

!generic = !{!8}
!8 = !GenericDINode(tag: 1, operands: {!"two", !5})

@1 = private constant i16 1
!described = !{!9}
!9 = !{ptr @1}
