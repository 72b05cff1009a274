; RUN: llwright verify %s
; LLVM: 19 22
target datalayout = "e-p:64:64-p1:32:32-i64:64-n32:64"

%pair = type { i32, ptr }
$shared = comdat any

@count = common global i32 0, align 4
@table = internal constant [2 x %pair] [%pair { i32 1, ptr @count }, %pair { i32 2, ptr null }]
@outside = external dllimport global i64
@maybe = extern_weak global float
@local = thread_local(initialexec) global i32 7
@inline = linkonce_odr hidden global <2 x i16> <i16 1, i16 2>, comdat($shared)
@far = addrspace(1) global i64 ptrtoint (ptr getelementptr (i8, ptr @table, i64 4) to i64), !associated !0
@resume = global ptr blockaddress(@start, %again)
@second = alias i32, getelementptr inbounds ([2 x %pair], ptr @table, i32 0, i32 1, i32 0)
@third = weak alias i32, ptr @second
@chosen = ifunc void (), ptr @choose
@llvm.used = appending global [2 x ptr] [ptr @count, ptr addrspacecast (ptr addrspace(1) @far to ptr)]
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @start, ptr null }]

define ptr @choose() !prof !1 {
  ret ptr @start
}

define void @start() {
entry:
  br label %again
again:
  %next = load ptr, ptr @resume, !nonnull !2, !align !3, !dereferenceable !3, !tbaa !4
  indirectbr ptr %next, [label %again, label %done], !prof !9
done:
  %number = load i32, ptr @count, !range !10, !alias.scope !11
  ret void
}

declare noalias nonnull ptr @allocate(i64 noundef, i64 allocalign) allocsize(0) allockind("alloc,aligned")
declare void @fill(ptr sret(%pair) align 8, ptr byval(i64), i8 zeroext, float nofpclass(nan))
declare ptr @pass(ptr returned readonly, i32 range(i32 0, 5), ptr nest) noinline optnone
declare amdgpu_kernel void @kernel(ptr addrspace(1) byref(i32)) vscale_range(1, 16)

!llvm.module.flags = !{!14, !15, !16}
!llvm.ident = !{!18}

!0 = !{ptr @count}
!1 = !{!"function_entry_count", i64 9}
!2 = !{}
!3 = !{i64 8}
!4 = !{!5, !6, i64 8}
!5 = !{!"pair", !7, i64 0, !6, i64 8}
!6 = !{!"pointer", !8, i64 0}
!7 = !{!"int", !8, i64 0}
!8 = !{!"root"}
!9 = !{!"branch_weights", i32 1, i32 2}
!10 = !{i32 0, i32 2, i32 5, i32 9}
!11 = !{!12}
!12 = distinct !{!12, !13}
!13 = distinct !{!13, !"domain"}
!14 = !{i32 1, !"wchar_size", i32 4}
!15 = !{i32 7, !"level", i32 2}
!16 = !{i32 3, !"wants", !17}
!17 = !{!"level", i32 2}
!18 = !{!"a compiler"}
