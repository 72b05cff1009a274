; RUN: llwright retarget --to 7 --message-format short %s
; LLVM: none
define i32 @first(<4 x float> %lanes) {
  %index = call i32 @llvm.experimental.cttz.elts.i32.v4f32(<4 x float> %lanes, i1 false)
  ret i32 %index
}

declare i32 @llvm.experimental.cttz.elts.i32.v4f32(<4 x float>, i1)
