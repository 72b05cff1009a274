; RUN: llwright retarget --to 7 %s
; LLVM: 7
/* A comment
   of two lines. */
@3 = global i8 0

define x86_fp80 @numbered(x86_fp80 %0, ptr %4) {
  %7 = fneg nnan x86_fp80 %0
  %8 = freeze <2 x i8> <i8 poison, i8 1>
  store <2 x i8> %8, ptr %4
  br label %20

20:
  %21 = phi nsz x86_fp80 [ %7, %5 ]
  %22 = call fast float (...) @sum()
  call void @llvm.assume(i1 true) [ "nonnull"(ptr %4) ]
  ret x86_fp80 %21
}

define ptr @atomics(ptr %p) {
  %old = atomicrmw volatile fadd ptr %p, float 1.0 syncscope("agent") release, align 4
  %pair = cmpxchg ptr %p, i32 0, i32 1 monotonic acquire, align 8
  %taken = atomicrmw xchg ptr %p, ptr null acquire, align 8
  ret ptr %taken
}

declare float @sum(...)
declare void @llvm.assume(i1)
