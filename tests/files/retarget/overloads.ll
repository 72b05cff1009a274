; One undeclared name stands for two overloads, and a pointee is the type of another parameter.
; RUN: llwright retarget --to 22 %s
; LLVM: 22
; RUN: llwright retarget --to 14 %s
; LLVM: 14
define void @f(i8 %a, i16 %b, <vscale x 1 x i64> %v, ptr %p) {
  %x = call i8 @llvm.ctpop(i8 %a)
  %y = call i16 @llvm.ctpop(i16 %b)
  call void @llvm.riscv.vse.nxv1i64.p0.i64(<vscale x 1 x i64> %v, ptr %p, i64 1)
  ret void
}

declare void @llvm.riscv.vse.nxv1i64.p0.i64(<vscale x 1 x i64>, ptr, i64)
