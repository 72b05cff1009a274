; RUN: llwright opt -p 'nvvm-reflect<arch=sm_75>' %s
; LLVM: 14
@arch = constant [12 x i8] [i8 95, i8 95, i8 67, i8 85, i8 68, i8 65, i8 95, i8 65, i8 82, i8 67, i8 72, i8 0]

define i32 @architecture() {
  %answer = call i32 @llvm.nvvm.reflect.p0i8(i8* getelementptr ([12 x i8], [12 x i8]* @arch, i64 0, i64 0))
  ret i32 %answer
}

declare i32 @llvm.nvvm.reflect.p0i8(i8*)
