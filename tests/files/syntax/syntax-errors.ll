; RUN: llwright verify %s
; LLVM: 14

@a = global flaot 1.0
@b = global float 0.1
@c = global [2 x i8] c"abc"
@d = global { i8, i16 } { i8 1, i32 2 }
@e = global i32 0, align 3
@f = global void* null

define void @misspelt() {
  %x = laod i32, i32* null
}

define i64 @retyped(i32 %a) {
  %x = add i32 %a, 1
  ret i64 %x
}

define void @twice() {
  %x = add i32 1, 1
  %x = add i32 2, 2
}

define i32 @undefined(i32 %count) {
  ret i32 %cuont
}

define void @unterminated() {
  %1 = getelementptr { i8 }, { i8 }* null, i32 0, i32 1
}

!0 = !DILocation(lin: 1, scope: !0)
!1 = !DIBasicType(encoding: DW_ATE_singed)
!2 = !DIFile(filename: "a.c")
@z = global [1 x i8] c"never closed
