; RUN: llwright opt -p 'amdgpu-convert-func-params<mcpu=gfx1030>' %s

declare i32 @runtime_answer()

declare void @runtime_log(i8*, ...)

declare void @runtime_copy(i64* byval(i64))

declare void @runtime_inner(i32*)

define void @outer() {
  call void bitcast (void (i32*)* @runtime_inner to void (i8*)*)(i8* null)
  ret void
}

define void @runtime_forward() {
  musttail call void @outer()
  ret void
}
