; ModuleID = 'words.c'
source_filename = "words.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%struct.tally = type { [3 x i64], i16 }

@.str = private unnamed_addr constant [21 x i8] c"%sum = add i32 %a, 1\00", align 1
@.str.1 = private unnamed_addr constant [8 x i8] c"%lu %s\0A\00", align 1
@reltable.main = internal unnamed_addr constant [3 x i32] [i32 trunc (i64 sub (i64 ptrtoint ([8 x i8]* @.str.2 to i64), i64 ptrtoint ([3 x i32]* @reltable.main to i64)) to i32), i32 trunc (i64 sub (i64 ptrtoint ([6 x i8]* @.str.3 to i64), i64 ptrtoint ([3 x i32]* @reltable.main to i64)) to i32), i32 trunc (i64 sub (i64 ptrtoint ([7 x i8]* @.str.4 to i64), i64 ptrtoint ([3 x i32]* @reltable.main to i64)) to i32)], align 4
@.str.2 = private unnamed_addr constant [8 x i8] c"numbers\00", align 1
@.str.3 = private unnamed_addr constant [6 x i8] c"names\00", align 1
@.str.4 = private unnamed_addr constant [7 x i8] c"others\00", align 1
@switch.table.main = private unnamed_addr constant [28 x i64] [i64 1, i64 2, i64 2, i64 2, i64 2, i64 2, i64 2, i64 2, i64 2, i64 2, i64 2, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 2, i64 2, i64 2, i64 2, i64 2, i64 2, i64 1], align 8

; Function Attrs: nofree nosync nounwind uwtable
define dso_local void @count_words(%struct.tally* noalias nocapture sret(%struct.tally) align 8 %agg.result, i8* nocapture noundef readonly %text) local_unnamed_addr #0 !dbg !29 {
entry:
  call void @llvm.dbg.value(metadata i8* %text, metadata !40, metadata !DIExpression()), !dbg !44
  call void @llvm.dbg.declare(metadata %struct.tally* %agg.result, metadata !41, metadata !DIExpression()), !dbg !45
  %0 = bitcast %struct.tally* %agg.result to i8*, !dbg !45
  call void @llvm.memset.p0i8.i64(i8* noundef nonnull align 8 dereferenceable(32) %0, i8 0, i64 32, i1 false), !dbg !45
  call void @llvm.dbg.value(metadata i8* %text, metadata !40, metadata !DIExpression()), !dbg !44
  %1 = load i8, i8* %text, align 1, !dbg !46, !tbaa !47
  %tobool.not42 = icmp eq i8 %1, 0, !dbg !50
  br i1 %tobool.not42, label %while.end20, label %while.cond1.preheader.lr.ph, !dbg !50

while.cond1.preheader.lr.ph:                      ; preds = %entry
  %longest = getelementptr inbounds %struct.tally, %struct.tally* %agg.result, i64 0, i32 1
  br label %while.cond1.preheader, !dbg !50

while.cond1.preheader:                            ; preds = %while.cond1.preheader.lr.ph, %if.end18
  %2 = phi i8 [ %1, %while.cond1.preheader.lr.ph ], [ %8, %if.end18 ]
  %text.addr.043 = phi i8* [ %text, %while.cond1.preheader.lr.ph ], [ %add.ptr, %if.end18 ]
  call void @llvm.dbg.value(metadata i8* %text.addr.043, metadata !40, metadata !DIExpression()), !dbg !44
  br label %while.cond1, !dbg !51

while.cond1:                                      ; preds = %while.cond1.preheader, %while.body7
  %length.0 = phi i32 [ %inc, %while.body7 ], [ 0, %while.cond1.preheader ], !dbg !52
  call void @llvm.dbg.value(metadata i32 %length.0, metadata !42, metadata !DIExpression()), !dbg !52
  %idxprom = zext i32 %length.0 to i64, !dbg !53
  %arrayidx = getelementptr inbounds i8, i8* %text.addr.043, i64 %idxprom, !dbg !53
  %3 = load i8, i8* %arrayidx, align 1, !dbg !53, !tbaa !47
  switch i8 %3, label %while.body7 [
    i8 0, label %while.end
    i8 32, label %while.end
  ], !dbg !54

while.body7:                                      ; preds = %while.cond1
  %inc = add i32 %length.0, 1, !dbg !55
  call void @llvm.dbg.value(metadata i32 %inc, metadata !42, metadata !DIExpression()), !dbg !52
  br label %while.cond1, !dbg !51, !llvm.loop !56

while.end:                                        ; preds = %while.cond1, %while.cond1
  %bf.load = load i16, i16* %longest, align 8, !dbg !59
  %bf.clear = and i16 %bf.load, 32767, !dbg !59
  %bf.cast = zext i16 %bf.clear to i32, !dbg !59
  %cmp8 = icmp ugt i32 %length.0, %bf.cast, !dbg !61
  br i1 %cmp8, label %if.then, label %if.end, !dbg !62

if.then:                                          ; preds = %while.end
  %4 = trunc i32 %length.0 to i16, !dbg !63
  %bf.value = and i16 %4, 32767, !dbg !63
  %bf.clear12 = and i16 %bf.load, -32768, !dbg !63
  %bf.set = or i16 %bf.clear12, %bf.value, !dbg !63
  store i16 %bf.set, i16* %longest, align 8, !dbg !63
  br label %if.end, !dbg !64

if.end:                                           ; preds = %if.then, %while.end
  %tobool13.not = icmp eq i32 %length.0, 0, !dbg !65
  br i1 %tobool13.not, label %if.end18, label %if.then14, !dbg !67

if.then14:                                        ; preds = %if.end
  call void @llvm.dbg.value(metadata i8 %2, metadata !68, metadata !DIExpression()), !dbg !73
  %conv.i = sext i8 %2 to i32, !dbg !75
  %switch.tableidx = add nsw i32 %conv.i, -37, !dbg !76
  %5 = icmp ult i32 %switch.tableidx, 28, !dbg !76
  br i1 %5, label %switch.lookup, label %kind_of.exit, !dbg !76

switch.lookup:                                    ; preds = %if.then14
  %6 = sext i32 %switch.tableidx to i64, !dbg !76
  %switch.gep = getelementptr inbounds [28 x i64], [28 x i64]* @switch.table.main, i64 0, i64 %6, !dbg !76
  %switch.load = load i64, i64* %switch.gep, align 8, !dbg !76
  br label %kind_of.exit, !dbg !76

kind_of.exit:                                     ; preds = %if.then14, %switch.lookup
  %retval.0.i = phi i64 [ %switch.load, %switch.lookup ], [ 2, %if.then14 ]
  %arrayidx16 = getelementptr inbounds %struct.tally, %struct.tally* %agg.result, i64 0, i32 0, i64 %retval.0.i, !dbg !77
  %7 = load i64, i64* %arrayidx16, align 8, !dbg !78, !tbaa !79
  %inc17 = add i64 %7, 1, !dbg !78
  store i64 %inc17, i64* %arrayidx16, align 8, !dbg !78, !tbaa !79
  br label %if.end18, !dbg !77

if.end18:                                         ; preds = %kind_of.exit, %if.end
  %cond = phi i32 [ %length.0, %kind_of.exit ], [ 1, %if.end ], !dbg !81
  %idx.ext = zext i32 %cond to i64, !dbg !82
  %add.ptr = getelementptr inbounds i8, i8* %text.addr.043, i64 %idx.ext, !dbg !82
  call void @llvm.dbg.value(metadata i8* %add.ptr, metadata !40, metadata !DIExpression()), !dbg !44
  %8 = load i8, i8* %add.ptr, align 1, !dbg !46, !tbaa !47
  %tobool.not = icmp eq i8 %8, 0, !dbg !50
  br i1 %tobool.not, label %while.end20, label %while.cond1.preheader, !dbg !50, !llvm.loop !83

while.end20:                                      ; preds = %if.end18, %entry
  %arrayidx22 = getelementptr inbounds %struct.tally, %struct.tally* %agg.result, i64 0, i32 0, i64 0, !dbg !85
  %9 = load i64, i64* %arrayidx22, align 8, !dbg !85, !tbaa !79
  %cmp23.not = icmp eq i64 %9, 0, !dbg !86
  %has_number = getelementptr inbounds %struct.tally, %struct.tally* %agg.result, i64 0, i32 1, !dbg !87
  %bf.load25 = load i16, i16* %has_number, align 8, !dbg !88
  %bf.shl = select i1 %cmp23.not, i16 0, i16 -32768, !dbg !88
  %bf.clear27 = and i16 %bf.load25, 32767, !dbg !88
  %bf.set28 = or i16 %bf.clear27, %bf.shl, !dbg !88
  store i16 %bf.set28, i16* %has_number, align 8, !dbg !88
  ret void, !dbg !89
}

; Function Attrs: mustprogress nofree nosync nounwind readnone speculatable willreturn
declare void @llvm.dbg.declare(metadata, metadata, metadata) #1

; Function Attrs: argmemonly mustprogress nofree nounwind willreturn writeonly
declare void @llvm.memset.p0i8.i64(i8* nocapture writeonly, i8, i64, i1 immarg) #2

; Function Attrs: argmemonly mustprogress nofree nosync nounwind willreturn
declare void @llvm.lifetime.start.p0i8(i64 immarg, i8* nocapture) #3

; Function Attrs: argmemonly mustprogress nofree nosync nounwind willreturn
declare void @llvm.lifetime.end.p0i8(i64 immarg, i8* nocapture) #3

; Function Attrs: mustprogress nofree norecurse nosync nounwind readonly uwtable willreturn
define dso_local double @share(%struct.tally* nocapture noundef readonly %tally, i32 noundef %kind) local_unnamed_addr #4 !dbg !90 {
entry:
  call void @llvm.dbg.value(metadata %struct.tally* %tally, metadata !96, metadata !DIExpression()), !dbg !98
  call void @llvm.dbg.value(metadata i32 %kind, metadata !97, metadata !DIExpression()), !dbg !98
  %idxprom = zext i32 %kind to i64, !dbg !99
  %arrayidx = getelementptr inbounds %struct.tally, %struct.tally* %tally, i64 0, i32 0, i64 %idxprom, !dbg !99
  %0 = load i64, i64* %arrayidx, align 8, !dbg !99, !tbaa !79
  %conv = uitofp i64 %0 to double, !dbg !100
  %arrayidx2 = getelementptr inbounds %struct.tally, %struct.tally* %tally, i64 0, i32 0, i64 0, !dbg !101
  %1 = load i64, i64* %arrayidx2, align 8, !dbg !101, !tbaa !79
  %arrayidx4 = getelementptr inbounds %struct.tally, %struct.tally* %tally, i64 0, i32 0, i64 1, !dbg !102
  %2 = load i64, i64* %arrayidx4, align 8, !dbg !102, !tbaa !79
  %add = add i64 %2, %1, !dbg !103
  %arrayidx6 = getelementptr inbounds %struct.tally, %struct.tally* %tally, i64 0, i32 0, i64 2, !dbg !104
  %3 = load i64, i64* %arrayidx6, align 8, !dbg !104, !tbaa !79
  %add7 = add i64 %add, %3, !dbg !105
  %conv8 = uitofp i64 %add7 to double, !dbg !106
  %div = fdiv double %conv, %conv8, !dbg !107
  ret double %div, !dbg !108
}

; Function Attrs: nofree nounwind uwtable
define dso_local i32 @main() local_unnamed_addr #5 !dbg !109 {
entry:
  %tally = alloca %struct.tally, align 8
  %0 = bitcast %struct.tally* %tally to i8*, !dbg !117
  call void @llvm.lifetime.start.p0i8(i64 32, i8* nonnull %0) #10, !dbg !117
  call void @llvm.dbg.declare(metadata %struct.tally* %tally, metadata !114, metadata !DIExpression()), !dbg !118
  call void @llvm.experimental.noalias.scope.decl(metadata !119), !dbg !122
  call void @llvm.dbg.value(metadata i8* getelementptr inbounds ([21 x i8], [21 x i8]* @.str, i64 0, i64 0), metadata !40, metadata !DIExpression()) #10, !dbg !123
  call void @llvm.dbg.declare(metadata %struct.tally* %tally, metadata !41, metadata !DIExpression()) #10, !dbg !125
  call void @llvm.memset.p0i8.i64(i8* noundef nonnull align 8 dereferenceable(32) %0, i8 0, i64 32, i1 false) #10, !dbg !125, !alias.scope !119
  call void @llvm.dbg.value(metadata i8* getelementptr inbounds ([21 x i8], [21 x i8]* @.str, i64 0, i64 0), metadata !40, metadata !DIExpression()) #10, !dbg !123
  %longest.i = getelementptr inbounds %struct.tally, %struct.tally* %tally, i64 0, i32 1
  br label %while.cond1.preheader.i, !dbg !126

while.cond1.preheader.i:                          ; preds = %if.end18.i, %entry
  %1 = phi i8 [ 37, %entry ], [ %7, %if.end18.i ]
  %text.addr.043.i = phi i8* [ getelementptr inbounds ([21 x i8], [21 x i8]* @.str, i64 0, i64 0), %entry ], [ %add.ptr.i, %if.end18.i ]
  call void @llvm.dbg.value(metadata i8* %text.addr.043.i, metadata !40, metadata !DIExpression()) #10, !dbg !123
  br label %while.cond1.i, !dbg !127

while.cond1.i:                                    ; preds = %while.body7.i, %while.cond1.preheader.i
  %length.0.i = phi i32 [ %inc.i, %while.body7.i ], [ 0, %while.cond1.preheader.i ], !dbg !128
  call void @llvm.dbg.value(metadata i32 %length.0.i, metadata !42, metadata !DIExpression()) #10, !dbg !128
  %idxprom.i = zext i32 %length.0.i to i64, !dbg !129
  %arrayidx.i = getelementptr inbounds i8, i8* %text.addr.043.i, i64 %idxprom.i, !dbg !129
  %2 = load i8, i8* %arrayidx.i, align 1, !dbg !129, !tbaa !47, !noalias !119
  switch i8 %2, label %while.body7.i [
    i8 0, label %while.end.i
    i8 32, label %while.end.i
  ], !dbg !130

while.body7.i:                                    ; preds = %while.cond1.i
  %inc.i = add i32 %length.0.i, 1, !dbg !131
  call void @llvm.dbg.value(metadata i32 %inc.i, metadata !42, metadata !DIExpression()) #10, !dbg !128
  br label %while.cond1.i, !dbg !127, !llvm.loop !132

while.end.i:                                      ; preds = %while.cond1.i, %while.cond1.i
  %bf.load.i = load i16, i16* %longest.i, align 8, !dbg !133, !alias.scope !119
  %bf.clear.i = and i16 %bf.load.i, 32767, !dbg !133
  %bf.cast.i = zext i16 %bf.clear.i to i32, !dbg !133
  %cmp8.i = icmp ugt i32 %length.0.i, %bf.cast.i, !dbg !134
  br i1 %cmp8.i, label %if.then.i, label %if.end.i, !dbg !135

if.then.i:                                        ; preds = %while.end.i
  %3 = trunc i32 %length.0.i to i16, !dbg !136
  %bf.value.i = and i16 %3, 32767, !dbg !136
  %bf.clear12.i = and i16 %bf.load.i, -32768, !dbg !136
  %bf.set.i = or i16 %bf.clear12.i, %bf.value.i, !dbg !136
  store i16 %bf.set.i, i16* %longest.i, align 8, !dbg !136, !alias.scope !119
  br label %if.end.i, !dbg !137

if.end.i:                                         ; preds = %if.then.i, %while.end.i
  %tobool13.not.i = icmp eq i32 %length.0.i, 0, !dbg !138
  br i1 %tobool13.not.i, label %if.end18.i, label %if.then14.i, !dbg !139

if.then14.i:                                      ; preds = %if.end.i
  call void @llvm.dbg.value(metadata i8 %1, metadata !68, metadata !DIExpression()) #10, !dbg !140
  %conv.i.i = sext i8 %1 to i32, !dbg !142
  %switch.tableidx = add nsw i32 %conv.i.i, -37, !dbg !143
  %4 = icmp ult i32 %switch.tableidx, 28, !dbg !143
  br i1 %4, label %switch.lookup, label %kind_of.exit.i, !dbg !143

switch.lookup:                                    ; preds = %if.then14.i
  %5 = sext i32 %switch.tableidx to i64, !dbg !143
  %switch.gep = getelementptr inbounds [28 x i64], [28 x i64]* @switch.table.main, i64 0, i64 %5, !dbg !143
  %switch.load = load i64, i64* %switch.gep, align 8, !dbg !143
  br label %kind_of.exit.i, !dbg !143

kind_of.exit.i:                                   ; preds = %if.then14.i, %switch.lookup
  %retval.0.i.i = phi i64 [ %switch.load, %switch.lookup ], [ 2, %if.then14.i ]
  %arrayidx16.i = getelementptr inbounds %struct.tally, %struct.tally* %tally, i64 0, i32 0, i64 %retval.0.i.i, !dbg !144
  %6 = load i64, i64* %arrayidx16.i, align 8, !dbg !145, !tbaa !79, !alias.scope !119
  %inc17.i = add i64 %6, 1, !dbg !145
  store i64 %inc17.i, i64* %arrayidx16.i, align 8, !dbg !145, !tbaa !79, !alias.scope !119
  br label %if.end18.i, !dbg !144

if.end18.i:                                       ; preds = %kind_of.exit.i, %if.end.i
  %cond.i = phi i32 [ %length.0.i, %kind_of.exit.i ], [ 1, %if.end.i ], !dbg !146
  %idx.ext.i = zext i32 %cond.i to i64, !dbg !147
  %add.ptr.i = getelementptr inbounds i8, i8* %text.addr.043.i, i64 %idx.ext.i, !dbg !147
  call void @llvm.dbg.value(metadata i8* %add.ptr.i, metadata !40, metadata !DIExpression()) #10, !dbg !123
  %7 = load i8, i8* %add.ptr.i, align 1, !dbg !148, !tbaa !47, !noalias !119
  %tobool.not.i = icmp eq i8 %7, 0, !dbg !126
  br i1 %tobool.not.i, label %count_words.exit, label %while.cond1.preheader.i, !dbg !126, !llvm.loop !149

count_words.exit:                                 ; preds = %if.end18.i
  %arrayidx22.i = getelementptr inbounds %struct.tally, %struct.tally* %tally, i64 0, i32 0, i64 0, !dbg !151
  %8 = load i64, i64* %arrayidx22.i, align 8, !dbg !151, !tbaa !79, !alias.scope !119
  %cmp23.not.i = icmp eq i64 %8, 0, !dbg !152
  %bf.load25.i = load i16, i16* %longest.i, align 8, !dbg !153, !alias.scope !119
  %bf.shl.i = select i1 %cmp23.not.i, i16 0, i16 -32768, !dbg !153
  %bf.clear27.i = and i16 %bf.load25.i, 32767, !dbg !153
  %bf.set28.i = or i16 %bf.clear27.i, %bf.shl.i, !dbg !153
  store i16 %bf.set28.i, i16* %longest.i, align 8, !dbg !153, !alias.scope !119
  call void @llvm.dbg.value(metadata i32 0, metadata !115, metadata !DIExpression()), !dbg !154
  br label %for.body, !dbg !155

for.cond.cleanup:                                 ; preds = %for.body
  %9 = xor i16 %bf.shl.i, -1, !dbg !156
  %10 = lshr i16 %9, 15, !dbg !156
  %.not = zext i16 %10 to i32, !dbg !156
  call void @llvm.lifetime.end.p0i8(i64 32, i8* nonnull %0) #10, !dbg !157
  ret i32 %.not, !dbg !158

for.body:                                         ; preds = %count_words.exit, %for.body
  %indvars.iv = phi i64 [ 0, %count_words.exit ], [ %indvars.iv.next, %for.body ]
  call void @llvm.dbg.value(metadata i64 %indvars.iv, metadata !115, metadata !DIExpression()), !dbg !154
  %arrayidx = getelementptr inbounds %struct.tally, %struct.tally* %tally, i64 0, i32 0, i64 %indvars.iv, !dbg !159
  %11 = load i64, i64* %arrayidx, align 8, !dbg !159, !tbaa !79
  %reltable.shift = shl i64 %indvars.iv, 2, !dbg !161
  %reltable.intrinsic = call i8* @llvm.load.relative.i64(i8* bitcast ([3 x i32]* @reltable.main to i8*), i64 %reltable.shift), !dbg !161
  %call = call i32 (i8*, ...) @printf(i8* noundef nonnull dereferenceable(1) getelementptr inbounds ([8 x i8], [8 x i8]* @.str.1, i64 0, i64 0), i64 noundef %11, i8* noundef %reltable.intrinsic), !dbg !162
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1, !dbg !163
  call void @llvm.dbg.value(metadata i64 %indvars.iv.next, metadata !115, metadata !DIExpression()), !dbg !154
  %exitcond.not = icmp eq i64 %indvars.iv.next, 3, !dbg !164
  br i1 %exitcond.not, label %for.cond.cleanup, label %for.body, !dbg !155, !llvm.loop !165
}

; Function Attrs: nofree nounwind
declare noundef i32 @printf(i8* nocapture noundef readonly, ...) local_unnamed_addr #6

; Function Attrs: nofree nosync nounwind readnone speculatable willreturn
declare void @llvm.dbg.value(metadata, metadata, metadata) #7

; Function Attrs: inaccessiblememonly nofree nosync nounwind willreturn
declare void @llvm.experimental.noalias.scope.decl(metadata) #8

; Function Attrs: argmemonly nofree nosync nounwind readonly willreturn
declare i8* @llvm.load.relative.i64(i8*, i64) #9

attributes #0 = { nofree nosync nounwind uwtable "frame-pointer"="none" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { mustprogress nofree nosync nounwind readnone speculatable willreturn }
attributes #2 = { argmemonly mustprogress nofree nounwind willreturn writeonly }
attributes #3 = { argmemonly mustprogress nofree nosync nounwind willreturn }
attributes #4 = { mustprogress nofree norecurse nosync nounwind readonly uwtable willreturn "frame-pointer"="none" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #5 = { nofree nounwind uwtable "frame-pointer"="none" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #6 = { nofree nounwind "frame-pointer"="none" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #7 = { nofree nosync nounwind readnone speculatable willreturn }
attributes #8 = { inaccessiblememonly nofree nosync nounwind willreturn }
attributes #9 = { argmemonly nofree nosync nounwind readonly willreturn }
attributes #10 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!22, !23, !24, !25, !26, !27}
!llvm.ident = !{!28}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, producer: "Debian clang version 14.0.6", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, enums: !2, retainedTypes: !10, globals: !12, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "words.c", directory: ".", checksumkind: CSK_MD5, checksum: "1e0cda0d25d11fae57fa16d038ccbbd4")
!2 = !{!3}
!3 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "kind", file: !1, line: 4, baseType: !4, size: 32, elements: !5)
!4 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!5 = !{!6, !7, !8, !9}
!6 = !DIEnumerator(name: "NUMBER", value: 0)
!7 = !DIEnumerator(name: "NAME", value: 1)
!8 = !DIEnumerator(name: "OTHER", value: 2)
!9 = !DIEnumerator(name: "KINDS", value: 3)
!10 = !{!11}
!11 = !DIBasicType(name: "double", size: 64, encoding: DW_ATE_float)
!12 = !{!13}
!13 = !DIGlobalVariableExpression(var: !14, expr: !DIExpression())
!14 = distinct !DIGlobalVariable(name: "titles", scope: !0, file: !1, line: 12, type: !15, isLocal: true, isDefinition: true)
!15 = !DICompositeType(tag: DW_TAG_array_type, baseType: !16, size: 192, elements: !20)
!16 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !17)
!17 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !18, size: 64)
!18 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !19)
!19 = !DIBasicType(name: "char", size: 8, encoding: DW_ATE_signed_char)
!20 = !{!21}
!21 = !DISubrange(count: 3)
!22 = !{i32 7, !"Dwarf Version", i32 5}
!23 = !{i32 2, !"Debug Info Version", i32 3}
!24 = !{i32 1, !"wchar_size", i32 4}
!25 = !{i32 7, !"PIC Level", i32 2}
!26 = !{i32 7, !"PIE Level", i32 2}
!27 = !{i32 7, !"uwtable", i32 1}
!28 = !{!"Debian clang version 14.0.6"}
!29 = distinct !DISubprogram(name: "count_words", scope: !1, file: !1, line: 26, type: !30, scopeLine: 26, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !39)
!30 = !DISubroutineType(types: !31)
!31 = !{!32, !17}
!32 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "tally", file: !1, line: 6, size: 256, elements: !33)
!33 = !{!34, !37, !38}
!34 = !DIDerivedType(tag: DW_TAG_member, name: "counts", scope: !32, file: !1, line: 7, baseType: !35, size: 192)
!35 = !DICompositeType(tag: DW_TAG_array_type, baseType: !36, size: 192, elements: !20)
!36 = !DIBasicType(name: "unsigned long", size: 64, encoding: DW_ATE_unsigned)
!37 = !DIDerivedType(tag: DW_TAG_member, name: "longest", scope: !32, file: !1, line: 8, baseType: !4, size: 15, offset: 192, flags: DIFlagBitField, extraData: i64 192)
!38 = !DIDerivedType(tag: DW_TAG_member, name: "has_number", scope: !32, file: !1, line: 9, baseType: !4, size: 1, offset: 207, flags: DIFlagBitField, extraData: i64 192)
!39 = !{!40, !41, !42}
!40 = !DILocalVariable(name: "text", arg: 1, scope: !29, file: !1, line: 26, type: !17)
!41 = !DILocalVariable(name: "tally", scope: !29, file: !1, line: 27, type: !32)
!42 = !DILocalVariable(name: "length", scope: !43, file: !1, line: 29, type: !4)
!43 = distinct !DILexicalBlock(scope: !29, file: !1, line: 28, column: 17)
!44 = !DILocation(line: 0, scope: !29)
!45 = !DILocation(line: 27, column: 16, scope: !29)
!46 = !DILocation(line: 28, column: 10, scope: !29)
!47 = !{!48, !48, i64 0}
!48 = !{!"omnipotent char", !49, i64 0}
!49 = !{!"Simple C/C++ TBAA"}
!50 = !DILocation(line: 28, column: 3, scope: !29)
!51 = !DILocation(line: 30, column: 5, scope: !43)
!52 = !DILocation(line: 0, scope: !43)
!53 = !DILocation(line: 30, column: 12, scope: !43)
!54 = !DILocation(line: 30, column: 25, scope: !43)
!55 = !DILocation(line: 31, column: 13, scope: !43)
!56 = distinct !{!56, !51, !55, !57, !58}
!57 = !{!"llvm.loop.mustprogress"}
!58 = !{!"llvm.loop.unroll.disable"}
!59 = !DILocation(line: 32, column: 24, scope: !60)
!60 = distinct !DILexicalBlock(scope: !43, file: !1, line: 32, column: 9)
!61 = !DILocation(line: 32, column: 16, scope: !60)
!62 = !DILocation(line: 32, column: 9, scope: !43)
!63 = !DILocation(line: 33, column: 21, scope: !60)
!64 = !DILocation(line: 33, column: 7, scope: !60)
!65 = !DILocation(line: 34, column: 9, scope: !66)
!66 = distinct !DILexicalBlock(scope: !43, file: !1, line: 34, column: 9)
!67 = !DILocation(line: 34, column: 9, scope: !43)
!68 = !DILocalVariable(name: "first", arg: 1, scope: !69, file: !1, line: 14, type: !19)
!69 = distinct !DISubprogram(name: "kind_of", scope: !1, file: !1, line: 14, type: !70, scopeLine: 14, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !72)
!70 = !DISubroutineType(types: !71)
!71 = !{!3, !19}
!72 = !{!68}
!73 = !DILocation(line: 0, scope: !69, inlinedAt: !74)
!74 = distinct !DILocation(line: 35, column: 20, scope: !66)
!75 = !DILocation(line: 15, column: 11, scope: !69, inlinedAt: !74)
!76 = !DILocation(line: 15, column: 3, scope: !69, inlinedAt: !74)
!77 = !DILocation(line: 35, column: 7, scope: !66)
!78 = !DILocation(line: 35, column: 35, scope: !66)
!79 = !{!80, !80, i64 0}
!80 = !{!"long", !48, i64 0}
!81 = !DILocation(line: 36, column: 13, scope: !43)
!82 = !DILocation(line: 36, column: 10, scope: !43)
!83 = distinct !{!83, !50, !84, !57, !58}
!84 = !DILocation(line: 37, column: 3, scope: !29)
!85 = !DILocation(line: 38, column: 22, scope: !29)
!86 = !DILocation(line: 38, column: 43, scope: !29)
!87 = !DILocation(line: 38, column: 9, scope: !29)
!88 = !DILocation(line: 38, column: 20, scope: !29)
!89 = !DILocation(line: 39, column: 3, scope: !29)
!90 = distinct !DISubprogram(name: "share", scope: !1, file: !1, line: 43, type: !91, scopeLine: 43, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !95)
!91 = !DISubroutineType(types: !92)
!92 = !{!11, !93, !3}
!93 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !94, size: 64)
!94 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !32)
!95 = !{!96, !97}
!96 = !DILocalVariable(name: "tally", arg: 1, scope: !90, file: !1, line: 43, type: !93)
!97 = !DILocalVariable(name: "kind", arg: 2, scope: !90, file: !1, line: 43, type: !3)
!98 = !DILocation(line: 0, scope: !90)
!99 = !DILocation(line: 44, column: 18, scope: !90)
!100 = !DILocation(line: 44, column: 10, scope: !90)
!101 = !DILocation(line: 44, column: 41, scope: !90)
!102 = !DILocation(line: 44, column: 65, scope: !90)
!103 = !DILocation(line: 44, column: 63, scope: !90)
!104 = !DILocation(line: 44, column: 87, scope: !90)
!105 = !DILocation(line: 44, column: 85, scope: !90)
!106 = !DILocation(line: 44, column: 40, scope: !90)
!107 = !DILocation(line: 44, column: 38, scope: !90)
!108 = !DILocation(line: 44, column: 3, scope: !90)
!109 = distinct !DISubprogram(name: "main", scope: !1, file: !1, line: 47, type: !110, scopeLine: 47, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !113)
!110 = !DISubroutineType(types: !111)
!111 = !{!112}
!112 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!113 = !{!114, !115}
!114 = !DILocalVariable(name: "tally", scope: !109, file: !1, line: 48, type: !32)
!115 = !DILocalVariable(name: "kind", scope: !116, file: !1, line: 49, type: !112)
!116 = distinct !DILexicalBlock(scope: !109, file: !1, line: 49, column: 3)
!117 = !DILocation(line: 48, column: 3, scope: !109)
!118 = !DILocation(line: 48, column: 16, scope: !109)
!119 = !{!120}
!120 = distinct !{!120, !121, !"count_words: %agg.result"}
!121 = distinct !{!121, !"count_words"}
!122 = !DILocation(line: 48, column: 24, scope: !109)
!123 = !DILocation(line: 0, scope: !29, inlinedAt: !124)
!124 = distinct !DILocation(line: 48, column: 24, scope: !109)
!125 = !DILocation(line: 27, column: 16, scope: !29, inlinedAt: !124)
!126 = !DILocation(line: 28, column: 3, scope: !29, inlinedAt: !124)
!127 = !DILocation(line: 30, column: 5, scope: !43, inlinedAt: !124)
!128 = !DILocation(line: 0, scope: !43, inlinedAt: !124)
!129 = !DILocation(line: 30, column: 12, scope: !43, inlinedAt: !124)
!130 = !DILocation(line: 30, column: 25, scope: !43, inlinedAt: !124)
!131 = !DILocation(line: 31, column: 13, scope: !43, inlinedAt: !124)
!132 = distinct !{!132, !127, !131, !57, !58}
!133 = !DILocation(line: 32, column: 24, scope: !60, inlinedAt: !124)
!134 = !DILocation(line: 32, column: 16, scope: !60, inlinedAt: !124)
!135 = !DILocation(line: 32, column: 9, scope: !43, inlinedAt: !124)
!136 = !DILocation(line: 33, column: 21, scope: !60, inlinedAt: !124)
!137 = !DILocation(line: 33, column: 7, scope: !60, inlinedAt: !124)
!138 = !DILocation(line: 34, column: 9, scope: !66, inlinedAt: !124)
!139 = !DILocation(line: 34, column: 9, scope: !43, inlinedAt: !124)
!140 = !DILocation(line: 0, scope: !69, inlinedAt: !141)
!141 = distinct !DILocation(line: 35, column: 20, scope: !66, inlinedAt: !124)
!142 = !DILocation(line: 15, column: 11, scope: !69, inlinedAt: !141)
!143 = !DILocation(line: 15, column: 3, scope: !69, inlinedAt: !141)
!144 = !DILocation(line: 35, column: 7, scope: !66, inlinedAt: !124)
!145 = !DILocation(line: 35, column: 35, scope: !66, inlinedAt: !124)
!146 = !DILocation(line: 36, column: 13, scope: !43, inlinedAt: !124)
!147 = !DILocation(line: 36, column: 10, scope: !43, inlinedAt: !124)
!148 = !DILocation(line: 28, column: 10, scope: !29, inlinedAt: !124)
!149 = distinct !{!149, !126, !150, !57, !58}
!150 = !DILocation(line: 37, column: 3, scope: !29, inlinedAt: !124)
!151 = !DILocation(line: 38, column: 22, scope: !29, inlinedAt: !124)
!152 = !DILocation(line: 38, column: 43, scope: !29, inlinedAt: !124)
!153 = !DILocation(line: 38, column: 20, scope: !29, inlinedAt: !124)
!154 = !DILocation(line: 0, scope: !116)
!155 = !DILocation(line: 49, column: 3, scope: !116)
!156 = !DILocation(line: 51, column: 10, scope: !109)
!157 = !DILocation(line: 52, column: 1, scope: !109)
!158 = !DILocation(line: 51, column: 3, scope: !109)
!159 = !DILocation(line: 50, column: 24, scope: !160)
!160 = distinct !DILexicalBlock(scope: !116, file: !1, line: 49, column: 3)
!161 = !DILocation(line: 50, column: 44, scope: !160)
!162 = !DILocation(line: 50, column: 5, scope: !160)
!163 = !DILocation(line: 49, column: 40, scope: !160)
!164 = !DILocation(line: 49, column: 27, scope: !160)
!165 = distinct !{!165, !155, !166, !57, !58}
!166 = !DILocation(line: 50, column: 56, scope: !116)
