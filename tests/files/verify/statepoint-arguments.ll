; LLVM 12 moved the further arguments of a statepoint into bundles.
; RUN: llwright verify %s
; LLVM: 11
; RUN: llwright verify --llvm 12 --message-format short %s
; LLVM: 12
declare token @llvm.experimental.gc.statepoint.p0f_isVoidf(i64, i32, void ()*, i32, i32, ...)

define void @f() gc "statepoint-example" {
  %token = call token (i64, i32, void ()*, i32, i32, ...) @llvm.experimental.gc.statepoint.p0f_isVoidf(i64 0, i32 0, void ()* @f, i32 0, i32 0, i32 0, i32 1, i32 7)
  ret void
}
