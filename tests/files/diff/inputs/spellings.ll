@label = global ptr blockaddress(@f, %0)

module asm "one"
module asm "two"

declare void @g(i32) #7

define fastcc i32 @f(i32 %x, ptr captures(none) %p) cold nounwind align 8 {
entry:
  %slot = alloca i32
  %result = call fastcc i32 @f(i32 %x, ptr %slot), !a !0, !b !5
  br label %0

0:
  ret i32 %result, !c !6
}

@0 = private constant i8 3
@1 = private constant i8 2
@2 = private constant i8 1
@pair = global [2 x ptr] [ptr @2, ptr @1]
@numbers = hidden global { i8, double, [2 x i8], [1 x ptr], <2 x i32> } { i8 -1, double 0x3FF8000000000000, [2 x i8] c"A\\", [1 x ptr] zeroinitializer, <2 x i32> splat (i32 1) }

attributes #7 = { "key" memory(argmem: read) uwtable }

!0 = !{i32 1}
!5 = distinct !{!5}
!6 = !DIBasicType(name: "char", size: 8, encoding: DW_ATE_signed_char)
