; RUN: llwright opt -p 'amdgpu-convert-alloca<mcpu=gfx90a:xnack->' --stats %s
; RUN: llwright opt -p 'amdgpu-convert-alloca<mcpu=sm_80>' %s
; LLVM: 22

target datalayout = "e-A0-i64:64"

; Function Attrs: nounwind
define void @stack(i64 %n) #0 {
entry:
  %one = alloca i32, align 4
  %marked = alloca i64, align 8
  %private = alloca i32, align 4, addrspace(5)
  call void @llvm.lifetime.start.p0(ptr %marked)
  store ptr %one, ptr %one, align 8
  br label %later

later:
  %many = alloca i8, i64 %n, align 16, !annotation !0
  call void @use(ptr %many)
  call void @llvm.lifetime.end.p0(ptr %marked)
  ret void
}

define void @in_line() "target-cpu"="x86-64" {
  ret void
}

define void @bare() {
  ret void
}

; The declaration keeps the group that it shared.
declare void @use(ptr) #0

declare void @llvm.lifetime.start.p0(ptr)

declare void @llvm.lifetime.end.p0(ptr)

attributes #0 = { nounwind "frame-pointer"="all" "target-features"="+sse2" "tune-cpu"="generic" }

!0 = !{!"note"}
