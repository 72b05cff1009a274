; RUN: llwright link %s inputs/split-object.ll
; LLVM: 22
; This is the ThinLTO half of an object, and the input is the half that lists its functions.
@table = global [2 x ptr] [ptr @defined, ptr @declared]

define void @defined() !type !0 {
  ret void
}

declare !type !0 void @declared()

!0 = !{i64 0, !"_ZTSFvvE"}
