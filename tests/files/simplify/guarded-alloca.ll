; RUN: llwright opt -p always-inline %s
; LLVM: 22
declare void @use(ptr)

define internal void @scratch(i64 %n) alwaysinline {
  %word = alloca i32
  %buffer = alloca i8, i64 %n
  call void @use(ptr %buffer)
  ret void
}

; Only `%word` moves to the entry. The buffer would overflow the stack of a run that does not need it.
define void @caller(i1 %is_needed) {
entry:
  br i1 %is_needed, label %large, label %done
large:
  call void @scratch(i64 1000000000)
  br label %done
done:
  ret void
}
