; RUN: llwright verify %s
; LLVM: 22
declare i32 @llvm.ctpop.i32(i64)

define i32 @f(i1 %c, ptr %p) {
entry:
  br i1 %c, label %then, label %join
then:
  %x = add i32 1, 2
  br label %join
join:
  %merged = phi i32 [ %x, %then ]
  %y = mul i32 %x, 2
  %z = zext i32 %y to i8
  %n = call i32 @llvm.ctpop.i32(i64 1)
  %v = load i32, ptr %p, !range !0
  ret i8 %z
}

!0 = !{i64 0, i64 4}
