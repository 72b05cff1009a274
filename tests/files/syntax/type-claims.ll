; RUN: llwright verify %s
; LLVM: 14

@user = global i32* @later
@later = global i64 0
@label = global i8* blockaddress(@f, %nowhere)

define void @f() {
  call void @f(i32 1)
  store i32 0, i32* null
  ret void
}
