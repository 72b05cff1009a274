; RUN: llwright opt -p 'always-inline<all>' %s
; LLVM: 22
define internal void @apply(ptr %f) {
  call void %f(ptr %f)
  ret void
}

; The call in each copy is direct, and inlining it would never end.
define void @passes_the_callee() {
  call void @apply(ptr @apply)
  ret void
}

define void @passes_itself(ptr %unused) {
  call void @apply(ptr @passes_itself)
  ret void
}
