; RUN: llwright opt -p infer-address-spaces --stats %s
; LLVM: 19 22

@tile = addrspace(3) global [8 x i32] undef

define void @loop(ptr addrspace(1) %g, ptr addrspace(4) %arguments, i1 %again) {
entry:
  %start = addrspacecast ptr addrspace(1) %g to ptr
  %from_host = load ptr, ptr addrspace(4) %arguments, align 8
  br label %loop

loop:
  %at = phi ptr [ %start, %entry ], [ %next, %loop ]
  ; Either is global.
  %either = select i1 %again, ptr %at, ptr %from_host
  %old = atomicrmw add ptr %either, i32 1 monotonic, align 4
  %next = getelementptr inbounds i32, ptr %at, i64 1 ; the next cell
  br i1 %again, label %loop, label %done

done:
  ret void
}

define void @values_stay_flat(ptr addrspace(3) %l) {
  %flat = addrspacecast ptr addrspace(3) %l to ptr
  %cell = getelementptr ptr, ptr %flat, i32 1
  store ptr %cell, ptr %cell, align 8
  %pair = cmpxchg ptr %flat, ptr %cell, ptr %flat seq_cst seq_cst, align 8
  store volatile i32 0, ptr %flat, align 4
  ret void
}

define i32 @null_is_cast(ptr addrspace(5) %s, i1 %c) {
  %flat = addrspacecast ptr addrspace(5) %s to ptr
  %maybe = select i1 %c, ptr %flat, ptr null
  %surely = select i1 %c, ptr poison, ptr %maybe
  %x = load i32, ptr %surely, align 4
  ret i32 %x
}

define void @intrinsics(ptr addrspace(1) %g, ptr %unknown) {
  %flat = addrspacecast ptr addrspace(1) %g to ptr
  call void @llvm.memcpy.p0.p0.i64(ptr nonnull getelementptr (i32, ptr addrspacecast (ptr addrspace(3) @tile to ptr), i64 2), ptr nonnull %flat, i64 8, i1 false)
  call void @llvm.memmove.p0.p0.i32(ptr %unknown, ptr %flat, i32 8, i1 false)
  call void @llvm.memset.p0.i64(ptr %flat, i8 0, i64 8, i1 true)
  ret void
}

define void @through_integers(ptr addrspace(1) %g, ptr addrspace(3) %l) {
  %bits = ptrtoint ptr addrspace(1) %g to i64
  %same = inttoptr i64 %bits to ptr
  store i32 0, ptr %same, align 4
  %offset = ptrtoint ptr addrspace(3) %l to i64
  %other = inttoptr i64 %offset to ptr
  store i32 1, ptr %other, align 4
  ret void
}

define void @stays_flat(ptr addrspace(1) %g, ptr addrspace(3) %l, i1 %c) {
entry:
  %global = addrspacecast ptr addrspace(1) %g to ptr
  %lds = addrspacecast ptr addrspace(3) %l to ptr
  %mixed = select i1 %c, ptr %global, ptr %lds
  store i32 0, ptr %mixed, align 4
  br label %spin

spin:
  %rootless = phi ptr [ poison, %entry ], [ %rootless, %spin ]
  %fed = select i1 %c, ptr %global, ptr %rootless
  store i32 1, ptr %fed, align 4
  br label %spin
}

define void @debugged(ptr addrspace(1) %g, ptr addrspace(3) %l) !dbg !3 {
  %global = addrspacecast ptr addrspace(1) %g to ptr
    #dbg_value(ptr %global, !4, !DIExpression(), !5)
  %lds = addrspacecast ptr addrspace(3) %l to ptr
    #dbg_value(ptr %lds, !4, !DIExpression(), !5)
  %x = load i32, ptr %global, align 4
  store i32 %x, ptr %lds, align 4
  ret void
}

; Function Attrs: nounwind
declare void @llvm.memcpy.p0.p0.i64(ptr noalias, ptr noalias, i64, i1 immarg) #0

declare void @llvm.memmove.p0.p0.i32(ptr, ptr, i32, i1)

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

attributes #0 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "debugged", file: !1, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocalVariable(name: "p", scope: !3)
!5 = !DILocation(line: 1, scope: !3)
