; RUN: llwright retarget --llvm 22 --to 23 %s
; LLVM: 23
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr %p) #0 !reqd_work_group_size !0 {
  %kept = load i32, ptr %p, align 4, !noundef !1, !invariant.load !1
  store i32 %kept, ptr %p, align 4, !invariant.load !1
  %plain = call i32 @get() #0, !noundef !1, !memprof !2
  call void %p(), !prof !3
  ret void
}

declare i32 @get()

attributes #0 = { nounwind "denormal-fp-math-f32"="preserve-sign,preserve-sign" }

!0 = !{i32 8, i32 4, i32 2}
!1 = !{}
!2 = !{!{!{i64 1}, !"cold"}}
!3 = !{!"VP", i32 0, i64 9, i64 7, i64 4, i64 7, i64 5}
