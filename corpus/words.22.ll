; ModuleID = 'words.c'
source_filename = "words.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%struct.tally = type { [3 x i64], i16 }

@.str = private unnamed_addr constant [21 x i8] c"%sum = add i32 %a, 1\00", align 1, !dbg !0
@.str.1 = private unnamed_addr constant [8 x i8] c"%lu %s\0A\00", align 1, !dbg !7
@titles.rel = internal unnamed_addr constant [3 x i32] [i32 trunc (i64 sub (i64 ptrtoint (ptr @.str.2 to i64), i64 ptrtoint (ptr @titles.rel to i64)) to i32), i32 trunc (i64 sub (i64 ptrtoint (ptr @.str.3 to i64), i64 ptrtoint (ptr @titles.rel to i64)) to i32), i32 trunc (i64 sub (i64 ptrtoint (ptr @.str.4 to i64), i64 ptrtoint (ptr @titles.rel to i64)) to i32)], align 4
@.str.2 = private unnamed_addr constant [8 x i8] c"numbers\00", align 1, !dbg !12
@.str.3 = private unnamed_addr constant [6 x i8] c"names\00", align 1, !dbg !14
@.str.4 = private unnamed_addr constant [7 x i8] c"others\00", align 1, !dbg !19
@switch.table.count_words = private unnamed_addr constant [28 x i64] [i64 1, i64 2, i64 2, i64 2, i64 2, i64 2, i64 2, i64 2, i64 2, i64 2, i64 2, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 2, i64 2, i64 2, i64 2, i64 2, i64 2, i64 1], align 8

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @count_words(ptr dead_on_unwind noalias writable sret(%struct.tally) align 8 captures(none) initializes((0, 32)) %agg.result, ptr noundef readonly captures(none) %text) local_unnamed_addr #0 !dbg !56 {
entry:
    #dbg_value(ptr %text, !67, !DIExpression(), !71)
    #dbg_declare(ptr %agg.result, !68, !DIExpression(), !72)
  tail call void @llvm.memset.p0.i64(ptr noundef nonnull align 8 dereferenceable(32) %agg.result, i8 0, i64 32, i1 false), !dbg !73
    #dbg_value(ptr %text, !67, !DIExpression(), !71)
  %0 = load i8, ptr %text, align 1, !dbg !74, !tbaa !75
  %tobool.not41 = icmp eq i8 %0, 0, !dbg !76
  br i1 %tobool.not41, label %while.end20, label %while.cond1.preheader.lr.ph, !dbg !77

while.cond1.preheader.lr.ph:                      ; preds = %entry
  %longest = getelementptr inbounds nuw i8, ptr %agg.result, i64 24
  br label %while.cond1.preheader, !dbg !77

while.cond1.preheader:                            ; preds = %while.cond1.preheader.lr.ph, %if.end18
  %1 = phi i8 [ %0, %while.cond1.preheader.lr.ph ], [ %7, %if.end18 ]
  %text.addr.042 = phi ptr [ %text, %while.cond1.preheader.lr.ph ], [ %add.ptr, %if.end18 ]
    #dbg_value(ptr %text.addr.042, !67, !DIExpression(), !71)
  br label %while.cond1, !dbg !78

while.cond1:                                      ; preds = %while.cond1.preheader, %while.body7
  %length.0 = phi i32 [ %inc, %while.body7 ], [ 0, %while.cond1.preheader ], !dbg !79
    #dbg_value(i32 %length.0, !69, !DIExpression(), !79)
  %idxprom = zext i32 %length.0 to i64, !dbg !80
  %arrayidx = getelementptr inbounds nuw i8, ptr %text.addr.042, i64 %idxprom, !dbg !80
  %2 = load i8, ptr %arrayidx, align 1, !dbg !80, !tbaa !75
  switch i8 %2, label %while.body7 [
    i8 0, label %while.end
    i8 32, label %while.end
  ], !dbg !81

while.body7:                                      ; preds = %while.cond1
  %inc = add i32 %length.0, 1, !dbg !82
    #dbg_value(i32 %inc, !69, !DIExpression(), !79)
  br label %while.cond1, !dbg !78, !llvm.loop !83

while.end:                                        ; preds = %while.cond1, %while.cond1
  %bf.load = load i16, ptr %longest, align 8, !dbg !87
  %bf.clear = and i16 %bf.load, 32767, !dbg !87
  %bf.cast = zext nneg i16 %bf.clear to i32, !dbg !87
  %cmp8 = icmp ugt i32 %length.0, %bf.cast, !dbg !89
  br i1 %cmp8, label %if.then, label %if.end, !dbg !90

if.then:                                          ; preds = %while.end
  %3 = trunc i32 %length.0 to i16, !dbg !91
  %bf.value = and i16 %3, 32767, !dbg !91
  %bf.clear12 = and i16 %bf.load, -32768, !dbg !91
  %bf.set = or disjoint i16 %bf.clear12, %bf.value, !dbg !92
  store i16 %bf.set, ptr %longest, align 8, !dbg !93
  br label %if.end, !dbg !94

if.end:                                           ; preds = %if.then, %while.end
  %tobool13.not = icmp eq i32 %length.0, 0, !dbg !95
  br i1 %tobool13.not, label %if.end18, label %if.then14, !dbg !97

if.then14:                                        ; preds = %if.end
    #dbg_value(i8 %1, !98, !DIExpression(), !103)
  %switch.tableidx = add i8 %1, -37, !dbg !105
  %4 = icmp ult i8 %switch.tableidx, 28, !dbg !105
  br i1 %4, label %switch.lookup, label %kind_of.exit, !dbg !105

switch.lookup:                                    ; preds = %if.then14
  %5 = zext nneg i8 %switch.tableidx to i64, !dbg !105
  %switch.gep = getelementptr inbounds nuw i64, ptr @switch.table.count_words, i64 %5, !dbg !105
  %switch.load = load i64, ptr %switch.gep, align 8, !dbg !105
  br label %kind_of.exit, !dbg !105

kind_of.exit:                                     ; preds = %if.then14, %switch.lookup
  %retval.0.i = phi i64 [ %switch.load, %switch.lookup ], [ 2, %if.then14 ], !dbg !106
  %arrayidx16 = getelementptr inbounds nuw i64, ptr %agg.result, i64 %retval.0.i, !dbg !108
  %6 = load i64, ptr %arrayidx16, align 8, !dbg !109, !tbaa !110
  %inc17 = add i64 %6, 1, !dbg !112
  store i64 %inc17, ptr %arrayidx16, align 8, !dbg !113, !tbaa !110
  br label %if.end18, !dbg !108

if.end18:                                         ; preds = %kind_of.exit, %if.end
  %cond = tail call i32 @llvm.umax.i32(i32 %length.0, i32 1), !dbg !114
  %idx.ext = zext i32 %cond to i64, !dbg !115
  %add.ptr = getelementptr inbounds nuw i8, ptr %text.addr.042, i64 %idx.ext, !dbg !116
    #dbg_value(ptr %add.ptr, !67, !DIExpression(), !71)
  %7 = load i8, ptr %add.ptr, align 1, !dbg !74, !tbaa !75
  %tobool.not = icmp eq i8 %7, 0, !dbg !117
  br i1 %tobool.not, label %while.end20, label %while.cond1.preheader, !dbg !118, !llvm.loop !119

while.end20:                                      ; preds = %if.end18, %entry
  %8 = load i64, ptr %agg.result, align 8, !dbg !122, !tbaa !110
  %cmp23.not = icmp eq i64 %8, 0, !dbg !123
  %has_number = getelementptr inbounds nuw i8, ptr %agg.result, i64 24, !dbg !124
  %bf.load25 = load i16, ptr %has_number, align 8, !dbg !125
  %bf.shl = select i1 %cmp23.not, i16 0, i16 -32768, !dbg !125
  %bf.clear27 = and i16 %bf.load25, 32767, !dbg !125
  %bf.set28 = or disjoint i16 %bf.clear27, %bf.shl, !dbg !126
  store i16 %bf.set28, ptr %has_number, align 8, !dbg !127
  ret void, !dbg !128
}

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(argmem: write)
declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #2

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: read) uwtable
define dso_local double @share(ptr noundef readonly captures(none) %tally, i32 noundef %kind) local_unnamed_addr #3 !dbg !129 {
entry:
    #dbg_value(ptr %tally, !135, !DIExpression(), !137)
    #dbg_value(i32 %kind, !136, !DIExpression(), !137)
  %idxprom = zext i32 %kind to i64, !dbg !138
  %arrayidx = getelementptr inbounds nuw i64, ptr %tally, i64 %idxprom, !dbg !138
  %0 = load i64, ptr %arrayidx, align 8, !dbg !138, !tbaa !110
  %conv = uitofp i64 %0 to double, !dbg !139
  %1 = load i64, ptr %tally, align 8, !dbg !140, !tbaa !110
  %arrayidx4 = getelementptr inbounds nuw i8, ptr %tally, i64 8, !dbg !141
  %2 = load i64, ptr %arrayidx4, align 8, !dbg !141, !tbaa !110
  %add = add i64 %2, %1, !dbg !142
  %arrayidx6 = getelementptr inbounds nuw i8, ptr %tally, i64 16, !dbg !143
  %3 = load i64, ptr %arrayidx6, align 8, !dbg !143, !tbaa !110
  %add7 = add i64 %add, %3, !dbg !144
  %conv8 = uitofp i64 %add7 to double, !dbg !145
  %div = fdiv double %conv, %conv8, !dbg !146
  ret double %div, !dbg !147
}

; Function Attrs: nofree nounwind uwtable
define dso_local range(i32 0, 2) i32 @main() local_unnamed_addr #4 !dbg !148 {
entry:
  %tally = alloca %struct.tally, align 8, !DIAssignID !156
    #dbg_assign(i1 poison, !153, !DIExpression(), !156, ptr %tally, !DIExpression(), !157)
  call void @llvm.lifetime.start.p0(ptr nonnull %tally) #9, !dbg !158
  tail call void @llvm.experimental.noalias.scope.decl(metadata !159), !dbg !162
    #dbg_value(ptr @.str, !67, !DIExpression(), !163)
    #dbg_declare(ptr %tally, !68, !DIExpression(), !165)
  call void @llvm.memset.p0.i64(ptr noundef nonnull align 8 dereferenceable(32) %tally, i8 0, i64 32, i1 false), !dbg !166, !alias.scope !159, !DIAssignID !167
    #dbg_assign(i8 0, !153, !DIExpression(), !167, ptr %tally, !DIExpression(), !157)
  %retval.0.i.i.sroa.gep = getelementptr inbounds nuw i8, ptr %tally, i64 16, !dbg !168
  %retval.0.i.i.sroa.gep6 = getelementptr inbounds nuw i8, ptr %tally, i64 8, !dbg !168
  br label %while.cond1.preheader.i, !dbg !168

while.cond1.preheader.i:                          ; preds = %if.end18.i, %entry
  %bf.set.i9 = phi i16 [ 0, %entry ], [ %bf.set.i8, %if.end18.i ]
  %0 = phi i8 [ 37, %entry ], [ %4, %if.end18.i ]
  %text.addr.042.i = phi ptr [ @.str, %entry ], [ %add.ptr.i, %if.end18.i ]
    #dbg_value(ptr %text.addr.042.i, !67, !DIExpression(), !163)
  br label %while.cond1.i, !dbg !169

while.cond1.i:                                    ; preds = %while.body7.i, %while.cond1.preheader.i
  %length.0.i = phi i32 [ %inc.i, %while.body7.i ], [ 0, %while.cond1.preheader.i ], !dbg !170
    #dbg_value(i32 %length.0.i, !69, !DIExpression(), !170)
  %idxprom.i = zext i32 %length.0.i to i64, !dbg !171
  %arrayidx.i = getelementptr inbounds nuw i8, ptr %text.addr.042.i, i64 %idxprom.i, !dbg !171
  %1 = load i8, ptr %arrayidx.i, align 1, !dbg !171, !tbaa !75, !noalias !159
  switch i8 %1, label %while.body7.i [
    i8 0, label %while.end.i
    i8 32, label %while.end.i
  ], !dbg !172

while.body7.i:                                    ; preds = %while.cond1.i
  %inc.i = add i32 %length.0.i, 1, !dbg !173
    #dbg_value(i32 %inc.i, !69, !DIExpression(), !170)
  br label %while.cond1.i, !dbg !169, !llvm.loop !174

while.end.i:                                      ; preds = %while.cond1.i, %while.cond1.i
  %bf.cast.i = zext nneg i16 %bf.set.i9 to i32, !dbg !176
  %cmp8.i = icmp ugt i32 %length.0.i, %bf.cast.i, !dbg !177
  %2 = trunc i32 %length.0.i to i16, !dbg !178
  %bf.value.i = and i16 %2, 32767, !dbg !178
  %bf.set.i8 = select i1 %cmp8.i, i16 %bf.value.i, i16 %bf.set.i9, !dbg !178
  %tobool13.not.i = icmp eq i32 %length.0.i, 0, !dbg !179
  br i1 %tobool13.not.i, label %if.end18.i, label %if.then14.i, !dbg !180

if.then14.i:                                      ; preds = %while.end.i
    #dbg_value(i8 %0, !98, !DIExpression(), !181)
  switch i8 %0, label %sw.default.i.i [
    i8 48, label %kind_of.exit.i
    i8 49, label %kind_of.exit.i
    i8 50, label %kind_of.exit.i
    i8 51, label %kind_of.exit.i
    i8 52, label %kind_of.exit.i
    i8 53, label %kind_of.exit.i
    i8 54, label %kind_of.exit.i
    i8 55, label %kind_of.exit.i
    i8 56, label %kind_of.exit.i
    i8 57, label %kind_of.exit.i
    i8 64, label %sw.bb1.i.i
    i8 37, label %sw.bb1.i.i
  ], !dbg !183

sw.bb1.i.i:                                       ; preds = %if.then14.i, %if.then14.i
  br label %kind_of.exit.i, !dbg !184

sw.default.i.i:                                   ; preds = %if.then14.i
  br label %kind_of.exit.i, !dbg !185

kind_of.exit.i:                                   ; preds = %sw.default.i.i, %sw.bb1.i.i, %if.then14.i, %if.then14.i, %if.then14.i, %if.then14.i, %if.then14.i, %if.then14.i, %if.then14.i, %if.then14.i, %if.then14.i, %if.then14.i
  %retval.0.i.i.sroa.phi = phi ptr [ %retval.0.i.i.sroa.gep, %sw.default.i.i ], [ %retval.0.i.i.sroa.gep6, %sw.bb1.i.i ], [ %tally, %if.then14.i ], [ %tally, %if.then14.i ], [ %tally, %if.then14.i ], [ %tally, %if.then14.i ], [ %tally, %if.then14.i ], [ %tally, %if.then14.i ], [ %tally, %if.then14.i ], [ %tally, %if.then14.i ], [ %tally, %if.then14.i ], [ %tally, %if.then14.i ], !dbg !186
  %3 = load i64, ptr %retval.0.i.i.sroa.phi, align 8, !dbg !187, !tbaa !110, !alias.scope !159
  %inc17.i = add i64 %3, 1, !dbg !188
  store i64 %inc17.i, ptr %retval.0.i.i.sroa.phi, align 8, !dbg !189, !tbaa !110, !alias.scope !159
  br label %if.end18.i, !dbg !190

if.end18.i:                                       ; preds = %kind_of.exit.i, %while.end.i
  %cond.i = tail call i32 @llvm.umax.i32(i32 %length.0.i, i32 1), !dbg !191
  %idx.ext.i = zext i32 %cond.i to i64, !dbg !192
  %add.ptr.i = getelementptr inbounds nuw i8, ptr %text.addr.042.i, i64 %idx.ext.i, !dbg !193
    #dbg_value(ptr %add.ptr.i, !67, !DIExpression(), !163)
  %4 = load i8, ptr %add.ptr.i, align 1, !dbg !194, !tbaa !75, !noalias !159
  %tobool.not.i = icmp eq i8 %4, 0, !dbg !195
  br i1 %tobool.not.i, label %count_words.exit, label %while.cond1.preheader.i, !dbg !196, !llvm.loop !197

count_words.exit:                                 ; preds = %if.end18.i
  %longest.i = getelementptr inbounds nuw i8, ptr %tally, i64 24
  store i16 %bf.set.i8, ptr %longest.i, align 8, !dbg !200, !DIAssignID !201
  %5 = load i64, ptr %tally, align 8, !dbg !202, !tbaa !110, !alias.scope !159
  %cmp23.not.i = icmp eq i64 %5, 0, !dbg !203
  %bf.shl.i = select i1 %cmp23.not.i, i16 0, i16 -32768, !dbg !204
  %bf.set28.i = or disjoint i16 %bf.set.i8, %bf.shl.i, !dbg !205
  store i16 %bf.set28.i, ptr %longest.i, align 8, !dbg !206, !alias.scope !159, !DIAssignID !207
    #dbg_assign(!DIArgList(i16 %bf.set.i8, i16 %bf.shl.i), !153, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_or, DW_OP_stack_value, DW_OP_LLVM_fragment, 192, 16), !207, ptr %longest.i, !DIExpression(), !157)
    #dbg_value(i32 0, !154, !DIExpression(), !208)
  br label %for.body, !dbg !209

for.cond.cleanup:                                 ; preds = %for.body
  %lnot.ext = zext i1 %cmp23.not.i to i32, !dbg !210
  call void @llvm.lifetime.end.p0(ptr nonnull %tally) #9, !dbg !211
  ret i32 %lnot.ext, !dbg !212

for.body:                                         ; preds = %count_words.exit, %for.body
  %indvars.iv = phi i64 [ 0, %count_words.exit ], [ %indvars.iv.next, %for.body ]
    #dbg_value(i64 %indvars.iv, !154, !DIExpression(), !208)
  %arrayidx = getelementptr inbounds nuw i64, ptr %tally, i64 %indvars.iv, !dbg !213
  %6 = load i64, ptr %arrayidx, align 8, !dbg !213, !tbaa !110
  %reltable.shift = shl i64 %indvars.iv, 2, !dbg !215
  %reltable.intrinsic = call ptr @llvm.load.relative.i64(ptr @titles.rel, i64 %reltable.shift), !dbg !215
  %call = tail call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @.str.1, i64 noundef %6, ptr noundef %reltable.intrinsic), !dbg !216
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1, !dbg !217
    #dbg_value(i64 %indvars.iv.next, !154, !DIExpression(), !208)
  %exitcond.not = icmp eq i64 %indvars.iv.next, 3, !dbg !218
  br i1 %exitcond.not, label %for.cond.cleanup, label %for.body, !dbg !219, !llvm.loop !220
}

; Function Attrs: nofree nounwind
declare !dbg !223 noundef i32 @printf(ptr noundef readonly captures(none), ...) local_unnamed_addr #5

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.umax.i32(i32, i32) #6

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite)
declare void @llvm.experimental.noalias.scope.decl(metadata) #7

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: read)
declare ptr @llvm.load.relative.i64(ptr, i64) #8

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { mustprogress nocallback nofree nounwind willreturn memory(argmem: write) }
attributes #2 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #3 = { mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: read) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { nofree nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #5 = { nofree nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #6 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #7 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite) }
attributes #8 = { nocallback nofree nosync nounwind willreturn memory(argmem: read) }
attributes #9 = { nounwind }

!llvm.dbg.cu = !{!24}
!llvm.module.flags = !{!44, !45, !46, !47, !48, !49, !50}
!llvm.ident = !{!51}
!llvm.errno.tbaa = !{!52}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(scope: null, file: !2, line: 48, type: !3, isLocal: true, isDefinition: true)
!2 = !DIFile(filename: "words.c", directory: ".", checksumkind: CSK_MD5, checksum: "1e0cda0d25d11fae57fa16d038ccbbd4")
!3 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, size: 168, elements: !5)
!4 = !DIBasicType(name: "char", size: 8, encoding: DW_ATE_signed_char)
!5 = !{!6}
!6 = !DISubrange(count: 21)
!7 = !DIGlobalVariableExpression(var: !8, expr: !DIExpression())
!8 = distinct !DIGlobalVariable(scope: null, file: !2, line: 50, type: !9, isLocal: true, isDefinition: true)
!9 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, size: 64, elements: !10)
!10 = !{!11}
!11 = !DISubrange(count: 8)
!12 = !DIGlobalVariableExpression(var: !13, expr: !DIExpression())
!13 = distinct !DIGlobalVariable(scope: null, file: !2, line: 12, type: !9, isLocal: true, isDefinition: true)
!14 = !DIGlobalVariableExpression(var: !15, expr: !DIExpression())
!15 = distinct !DIGlobalVariable(scope: null, file: !2, line: 12, type: !16, isLocal: true, isDefinition: true)
!16 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, size: 48, elements: !17)
!17 = !{!18}
!18 = !DISubrange(count: 6)
!19 = !DIGlobalVariableExpression(var: !20, expr: !DIExpression())
!20 = distinct !DIGlobalVariable(scope: null, file: !2, line: 12, type: !21, isLocal: true, isDefinition: true)
!21 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, size: 56, elements: !22)
!22 = !{!23}
!23 = !DISubrange(count: 7)
!24 = distinct !DICompileUnit(language: DW_LANG_C11, file: !2, producer: "Debian clang version 22.1.8 (1~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, enums: !25, retainedTypes: !33, globals: !35, splitDebugInlining: false, nameTableKind: None)
!25 = !{!26}
!26 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "kind", file: !2, line: 4, baseType: !27, size: 32, elements: !28)
!27 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!28 = !{!29, !30, !31, !32}
!29 = !DIEnumerator(name: "NUMBER", value: 0)
!30 = !DIEnumerator(name: "NAME", value: 1)
!31 = !DIEnumerator(name: "OTHER", value: 2)
!32 = !DIEnumerator(name: "KINDS", value: 3)
!33 = !{!34}
!34 = !DIBasicType(name: "double", size: 64, encoding: DW_ATE_float)
!35 = !{!0, !7, !12, !14, !19, !36}
!36 = !DIGlobalVariableExpression(var: !37, expr: !DIExpression())
!37 = distinct !DIGlobalVariable(name: "titles", scope: !24, file: !2, line: 12, type: !38, isLocal: true, isDefinition: true)
!38 = !DICompositeType(tag: DW_TAG_array_type, baseType: !39, size: 192, elements: !42)
!39 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !40)
!40 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !41, size: 64)
!41 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !4)
!42 = !{!43}
!43 = !DISubrange(count: 3)
!44 = !{i32 7, !"Dwarf Version", i32 5}
!45 = !{i32 2, !"Debug Info Version", i32 3}
!46 = !{i32 1, !"wchar_size", i32 4}
!47 = !{i32 8, !"PIC Level", i32 2}
!48 = !{i32 7, !"PIE Level", i32 2}
!49 = !{i32 7, !"uwtable", i32 2}
!50 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!51 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!52 = !{!53, !53, i64 0}
!53 = !{!"int", !54, i64 0}
!54 = !{!"omnipotent char", !55, i64 0}
!55 = !{!"Simple C/C++ TBAA"}
!56 = distinct !DISubprogram(name: "count_words", scope: !2, file: !2, line: 26, type: !57, scopeLine: 26, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !24, retainedNodes: !66, keyInstructions: true)
!57 = !DISubroutineType(types: !58)
!58 = !{!59, !40}
!59 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "tally", file: !2, line: 6, size: 256, elements: !60)
!60 = !{!61, !64, !65}
!61 = !DIDerivedType(tag: DW_TAG_member, name: "counts", scope: !59, file: !2, line: 7, baseType: !62, size: 192)
!62 = !DICompositeType(tag: DW_TAG_array_type, baseType: !63, size: 192, elements: !42)
!63 = !DIBasicType(name: "unsigned long", size: 64, encoding: DW_ATE_unsigned)
!64 = !DIDerivedType(tag: DW_TAG_member, name: "longest", scope: !59, file: !2, line: 8, baseType: !27, size: 15, offset: 192, flags: DIFlagBitField, extraData: i64 192)
!65 = !DIDerivedType(tag: DW_TAG_member, name: "has_number", scope: !59, file: !2, line: 9, baseType: !27, size: 1, offset: 207, flags: DIFlagBitField, extraData: i64 192)
!66 = !{!67, !68, !69}
!67 = !DILocalVariable(name: "text", arg: 1, scope: !56, file: !2, line: 26, type: !40)
!68 = !DILocalVariable(name: "tally", scope: !56, file: !2, line: 27, type: !59)
!69 = !DILocalVariable(name: "length", scope: !70, file: !2, line: 29, type: !27)
!70 = distinct !DILexicalBlock(scope: !56, file: !2, line: 28, column: 17)
!71 = !DILocation(line: 0, scope: !56)
!72 = !DILocation(line: 27, column: 16, scope: !56)
!73 = !DILocation(line: 27, column: 16, scope: !56, atomGroup: 1, atomRank: 1)
!74 = !DILocation(line: 28, column: 10, scope: !56)
!75 = !{!54, !54, i64 0}
!76 = !DILocation(line: 28, column: 3, scope: !56, atomGroup: 16, atomRank: 1)
!77 = !DILocation(line: 28, column: 3, scope: !56, atomGroup: 17, atomRank: 1)
!78 = !DILocation(line: 30, column: 5, scope: !70)
!79 = !DILocation(line: 0, scope: !70)
!80 = !DILocation(line: 30, column: 12, scope: !70)
!81 = !DILocation(line: 30, column: 25, scope: !70, atomGroup: 5, atomRank: 1)
!82 = !DILocation(line: 31, column: 13, scope: !70, atomGroup: 7, atomRank: 2)
!83 = distinct !{!83, !78, !84, !85, !86}
!84 = !DILocation(line: 31, column: 13, scope: !70)
!85 = !{!"llvm.loop.mustprogress"}
!86 = !{!"llvm.loop.unroll.disable"}
!87 = !DILocation(line: 32, column: 24, scope: !88)
!88 = distinct !DILexicalBlock(scope: !70, file: !2, line: 32, column: 9)
!89 = !DILocation(line: 32, column: 16, scope: !88, atomGroup: 8, atomRank: 2)
!90 = !DILocation(line: 32, column: 16, scope: !88, atomGroup: 8, atomRank: 1)
!91 = !DILocation(line: 33, column: 21, scope: !88)
!92 = !DILocation(line: 33, column: 21, scope: !88, atomGroup: 9, atomRank: 2)
!93 = !DILocation(line: 33, column: 21, scope: !88, atomGroup: 9, atomRank: 1)
!94 = !DILocation(line: 33, column: 7, scope: !88)
!95 = !DILocation(line: 34, column: 9, scope: !96, atomGroup: 10, atomRank: 2)
!96 = distinct !DILexicalBlock(scope: !70, file: !2, line: 34, column: 9)
!97 = !DILocation(line: 34, column: 9, scope: !96, atomGroup: 10, atomRank: 1)
!98 = !DILocalVariable(name: "first", arg: 1, scope: !99, file: !2, line: 14, type: !4)
!99 = distinct !DISubprogram(name: "kind_of", scope: !2, file: !2, line: 14, type: !100, scopeLine: 14, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !24, retainedNodes: !102, keyInstructions: true)
!100 = !DISubroutineType(types: !101)
!101 = !{!26, !4}
!102 = !{!98}
!103 = !DILocation(line: 0, scope: !99, inlinedAt: !104)
!104 = distinct !DILocation(line: 35, column: 20, scope: !96)
!105 = !DILocation(line: 15, column: 3, scope: !99, inlinedAt: !104, atomGroup: 1, atomRank: 1)
!106 = !DILocation(line: 0, scope: !107, inlinedAt: !104)
!107 = distinct !DILexicalBlock(scope: !99, file: !2, line: 15, column: 18)
!108 = !DILocation(line: 35, column: 7, scope: !96)
!109 = !DILocation(line: 35, column: 35, scope: !96)
!110 = !{!111, !111, i64 0}
!111 = !{!"long", !54, i64 0}
!112 = !DILocation(line: 35, column: 35, scope: !96, atomGroup: 11, atomRank: 2)
!113 = !DILocation(line: 35, column: 35, scope: !96, atomGroup: 11, atomRank: 1)
!114 = !DILocation(line: 36, column: 13, scope: !70, atomGroup: 13, atomRank: 1)
!115 = !DILocation(line: 36, column: 10, scope: !70)
!116 = !DILocation(line: 36, column: 10, scope: !70, atomGroup: 12, atomRank: 2)
!117 = !DILocation(line: 28, column: 3, scope: !56, atomGroup: 2, atomRank: 1)
!118 = !DILocation(line: 28, column: 3, scope: !56, atomGroup: 3, atomRank: 1)
!119 = distinct !{!119, !120, !121, !85, !86}
!120 = !DILocation(line: 28, column: 3, scope: !56)
!121 = !DILocation(line: 37, column: 3, scope: !56)
!122 = !DILocation(line: 38, column: 22, scope: !56)
!123 = !DILocation(line: 38, column: 43, scope: !56)
!124 = !DILocation(line: 38, column: 9, scope: !56)
!125 = !DILocation(line: 38, column: 20, scope: !56)
!126 = !DILocation(line: 38, column: 20, scope: !56, atomGroup: 14, atomRank: 2)
!127 = !DILocation(line: 38, column: 20, scope: !56, atomGroup: 14, atomRank: 1)
!128 = !DILocation(line: 39, column: 3, scope: !56, atomGroup: 15, atomRank: 1)
!129 = distinct !DISubprogram(name: "share", scope: !2, file: !2, line: 43, type: !130, scopeLine: 43, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !24, retainedNodes: !134, keyInstructions: true)
!130 = !DISubroutineType(types: !131)
!131 = !{!34, !132, !26}
!132 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !133, size: 64)
!133 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !59)
!134 = !{!135, !136}
!135 = !DILocalVariable(name: "tally", arg: 1, scope: !129, file: !2, line: 43, type: !132)
!136 = !DILocalVariable(name: "kind", arg: 2, scope: !129, file: !2, line: 43, type: !26)
!137 = !DILocation(line: 0, scope: !129)
!138 = !DILocation(line: 44, column: 18, scope: !129)
!139 = !DILocation(line: 44, column: 10, scope: !129)
!140 = !DILocation(line: 44, column: 41, scope: !129)
!141 = !DILocation(line: 44, column: 65, scope: !129)
!142 = !DILocation(line: 44, column: 63, scope: !129)
!143 = !DILocation(line: 44, column: 87, scope: !129)
!144 = !DILocation(line: 44, column: 85, scope: !129)
!145 = !DILocation(line: 44, column: 40, scope: !129)
!146 = !DILocation(line: 44, column: 38, scope: !129, atomGroup: 1, atomRank: 2)
!147 = !DILocation(line: 44, column: 3, scope: !129, atomGroup: 1, atomRank: 1)
!148 = distinct !DISubprogram(name: "main", scope: !2, file: !2, line: 47, type: !149, scopeLine: 47, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !24, retainedNodes: !152, keyInstructions: true)
!149 = !DISubroutineType(types: !150)
!150 = !{!151}
!151 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!152 = !{!153, !154}
!153 = !DILocalVariable(name: "tally", scope: !148, file: !2, line: 48, type: !59)
!154 = !DILocalVariable(name: "kind", scope: !155, file: !2, line: 49, type: !151)
!155 = distinct !DILexicalBlock(scope: !148, file: !2, line: 49, column: 3)
!156 = distinct !DIAssignID()
!157 = !DILocation(line: 0, scope: !148)
!158 = !DILocation(line: 48, column: 3, scope: !148)
!159 = !{!160}
!160 = distinct !{!160, !161, !"count_words: %agg.result"}
!161 = distinct !{!161, !"count_words"}
!162 = !DILocation(line: 48, column: 24, scope: !148)
!163 = !DILocation(line: 0, scope: !56, inlinedAt: !164)
!164 = distinct !DILocation(line: 48, column: 24, scope: !148)
!165 = !DILocation(line: 27, column: 16, scope: !56, inlinedAt: !164)
!166 = !DILocation(line: 27, column: 16, scope: !56, inlinedAt: !164, atomGroup: 1, atomRank: 1)
!167 = distinct !DIAssignID()
!168 = !DILocation(line: 28, column: 3, scope: !56, inlinedAt: !164, atomGroup: 17, atomRank: 1)
!169 = !DILocation(line: 30, column: 5, scope: !70, inlinedAt: !164)
!170 = !DILocation(line: 0, scope: !70, inlinedAt: !164)
!171 = !DILocation(line: 30, column: 12, scope: !70, inlinedAt: !164)
!172 = !DILocation(line: 30, column: 25, scope: !70, inlinedAt: !164, atomGroup: 5, atomRank: 1)
!173 = !DILocation(line: 31, column: 13, scope: !70, inlinedAt: !164, atomGroup: 7, atomRank: 2)
!174 = distinct !{!174, !169, !175, !85, !86}
!175 = !DILocation(line: 31, column: 13, scope: !70, inlinedAt: !164)
!176 = !DILocation(line: 32, column: 24, scope: !88, inlinedAt: !164)
!177 = !DILocation(line: 32, column: 16, scope: !88, inlinedAt: !164, atomGroup: 8, atomRank: 2)
!178 = !DILocation(line: 32, column: 16, scope: !88, inlinedAt: !164, atomGroup: 8, atomRank: 1)
!179 = !DILocation(line: 34, column: 9, scope: !96, inlinedAt: !164, atomGroup: 10, atomRank: 2)
!180 = !DILocation(line: 34, column: 9, scope: !96, inlinedAt: !164, atomGroup: 10, atomRank: 1)
!181 = !DILocation(line: 0, scope: !99, inlinedAt: !182)
!182 = distinct !DILocation(line: 35, column: 20, scope: !96, inlinedAt: !164)
!183 = !DILocation(line: 15, column: 3, scope: !99, inlinedAt: !182, atomGroup: 1, atomRank: 1)
!184 = !DILocation(line: 20, column: 5, scope: !107, inlinedAt: !182, atomGroup: 3, atomRank: 1)
!185 = !DILocation(line: 22, column: 5, scope: !107, inlinedAt: !182, atomGroup: 4, atomRank: 1)
!186 = !DILocation(line: 0, scope: !107, inlinedAt: !182)
!187 = !DILocation(line: 35, column: 35, scope: !96, inlinedAt: !164)
!188 = !DILocation(line: 35, column: 35, scope: !96, inlinedAt: !164, atomGroup: 11, atomRank: 2)
!189 = !DILocation(line: 35, column: 35, scope: !96, inlinedAt: !164, atomGroup: 11, atomRank: 1)
!190 = !DILocation(line: 35, column: 7, scope: !96, inlinedAt: !164)
!191 = !DILocation(line: 36, column: 13, scope: !70, inlinedAt: !164, atomGroup: 13, atomRank: 1)
!192 = !DILocation(line: 36, column: 10, scope: !70, inlinedAt: !164)
!193 = !DILocation(line: 36, column: 10, scope: !70, inlinedAt: !164, atomGroup: 12, atomRank: 2)
!194 = !DILocation(line: 28, column: 10, scope: !56, inlinedAt: !164)
!195 = !DILocation(line: 28, column: 3, scope: !56, inlinedAt: !164, atomGroup: 2, atomRank: 1)
!196 = !DILocation(line: 28, column: 3, scope: !56, inlinedAt: !164, atomGroup: 3, atomRank: 1)
!197 = distinct !{!197, !198, !199, !85, !86}
!198 = !DILocation(line: 28, column: 3, scope: !56, inlinedAt: !164)
!199 = !DILocation(line: 37, column: 3, scope: !56, inlinedAt: !164)
!200 = !DILocation(line: 0, scope: !88, inlinedAt: !164)
!201 = distinct !DIAssignID()
!202 = !DILocation(line: 38, column: 22, scope: !56, inlinedAt: !164)
!203 = !DILocation(line: 38, column: 43, scope: !56, inlinedAt: !164)
!204 = !DILocation(line: 38, column: 20, scope: !56, inlinedAt: !164)
!205 = !DILocation(line: 38, column: 20, scope: !56, inlinedAt: !164, atomGroup: 14, atomRank: 2)
!206 = !DILocation(line: 38, column: 20, scope: !56, inlinedAt: !164, atomGroup: 14, atomRank: 1)
!207 = distinct !DIAssignID()
!208 = !DILocation(line: 0, scope: !155)
!209 = !DILocation(line: 49, column: 3, scope: !155, atomGroup: 19, atomRank: 1)
!210 = !DILocation(line: 51, column: 10, scope: !148, atomGroup: 7, atomRank: 2)
!211 = !DILocation(line: 52, column: 1, scope: !148)
!212 = !DILocation(line: 51, column: 3, scope: !148, atomGroup: 7, atomRank: 1)
!213 = !DILocation(line: 50, column: 24, scope: !214)
!214 = distinct !DILexicalBlock(scope: !155, file: !2, line: 49, column: 3)
!215 = !DILocation(line: 50, column: 44, scope: !214)
!216 = !DILocation(line: 50, column: 5, scope: !214)
!217 = !DILocation(line: 49, column: 40, scope: !214, atomGroup: 4, atomRank: 2)
!218 = !DILocation(line: 49, column: 27, scope: !214, atomGroup: 2, atomRank: 1)
!219 = !DILocation(line: 49, column: 3, scope: !155, atomGroup: 3, atomRank: 1)
!220 = distinct !{!220, !221, !222, !85, !86}
!221 = !DILocation(line: 49, column: 3, scope: !155)
!222 = !DILocation(line: 50, column: 56, scope: !155)
!223 = !DISubprogram(name: "printf", scope: !2, file: !2, line: 2, type: !224, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!224 = !DISubroutineType(types: !225)
!225 = !{!151, !40, null}
