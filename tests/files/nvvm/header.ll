; The triple, the layout, the version and the annotations. The struct keeps its offsets.
; RUN: llwright retarget --to nvvm %s
; LLVM: 7
; PTX: .entry bounded(
; PTX: .maxntid 128
; PTX: .entry only_for_the_host(
; PTX: .entry instantiated(
; PTX: +32]
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-unknown-unknown"

%wide = type { i8, i256 }

define ptx_kernel void @bounded(ptr %p) "nvvm.maxntid"="128" {
  %field = getelementptr %wide, ptr %p, i32 0, i32 1
  store i64 1, ptr %field
  ret void
}

define internal ptx_kernel void @only_for_the_host() {
  ret void
}

define linkonce_odr ptx_kernel void @instantiated() {
  ret void
}

!nvvmir.version = !{!0}

!0 = !{i32 1, i32 11}
