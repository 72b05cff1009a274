; RUN: llwright opt -p always-inline %s
; LLVM: 15 22
; RUN: llwright opt -p strip-debug %s
; LLVM: 15 22

%0 = type { i16 }

define ptr @caller(ptr %p) {
  %r = call ptr @field(ptr %p)
  ret ptr %r
}

; Inlining needs this one above the caller, and the numbered ones must stay in order.
%1 = type { i8, %inner }
%inner = type { i8 }
%2 = type { i32 }

define ptr @field(ptr %p) alwaysinline {
  %q = getelementptr %1, ptr %p, i32 1
  ret ptr %q
}
