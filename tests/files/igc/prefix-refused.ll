; RUN: llwright opt -p igc-upgrade-intrinsic-prefix %s
; RUN: grep -v 'table =\|call void' %s | llwright opt -p igc-upgrade-intrinsic-prefix -

@table = global ptr @genx.listed
@llvm.genx.taken = global i32 0

declare void @genx.listed()

declare void @genx.mistyped()

declare void @genx.taken()

define void @shader() {
  call void @genx.mistyped(i32 1)
  ret void
}
