; The arguments that a statepoint passes on must have the pointees of its function's parameters.
; RUN: llwright retarget --to 14 %s
; LLVM: 14
declare void @callee(ptr sret(i32), ptr)
declare token @llvm.experimental.gc.statepoint.p0(i64, i32, ptr, i32, i32, ...)

define void @f() gc "statepoint-example" {
  %result = alloca i32
  %other = alloca double
  %token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void (ptr, ptr)) @callee, i32 2, i32 0, ptr sret(i32) %result, ptr %other, i32 0, i32 0)
  ret void
}
