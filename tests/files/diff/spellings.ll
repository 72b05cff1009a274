; RUN: llwright diff %s inputs/spellings.ll
; LLVM: none
source_filename = "one.c"

module asm "one\0Atwo\0A"

%unused = type { i8 }

@0 = private constant i8 1
@1 = private constant i8 2
@2 = private constant i8 3
@"numbers" = dso_local hidden global { i8, double, [2 x i8], [1 x ptr], <2 x i32> } { i8 255, double 1.5, [2 x i8] [i8 65, i8 92], [1 x ptr] [ptr null], <2 x i32> <i32 1, i32 1> }
@pair = global [2 x ptr] [ptr @0, ptr @1]
@label = global ptr blockaddress(@f, %next)

define cc8 i32 @f(i32, ptr captures(none, ret: none)) #0 {
  alloca i32, i32 1
  call cc8 i32 (i32, ptr) @f(i32 %0, ptr %3), !b !1, !a !{i32 1}
  br label %next

next: ; a comment
  ret i32 %4, !c !2
}

declare ccc void @g(i32 %name) uwtable(async) memory(none, argmem: read) "key"=""

attributes #0 = { nounwind cold align=8 }

!1 = !{!1}
!2 = !DIBasicType(tag: DW_TAG_base_type, size: 8, name: "char", encoding: 6, flags: 0)
!3 = !{!"unused"}
