; RUN: llwright fmt %s
; LLVM: 14

!7 = !{i32* @late, !3}
attributes #4 = { nounwind }
%int = type i32
%list = type { %int, %list*, %later* }

define %int @f(i1) #4 #9 align 8 noinline {
  br label %second
first:
  add i32 %value, 1
  ret i32 %2
second:
  %value = call i32 (i1) @g(i1 %0), !note !7
  br i1 %0, label %first, label %first
}

!named = !{!7}
@late = global i32 ptrtoint (i8* blockaddress(@f, %first) to i32), comdat
$late = comdat any
declare i32 @g(i1)
%later = type opaque
!3 = distinct !{!3}
; Lists of one name are joined.
!named = !{!3}
