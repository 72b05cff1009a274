; ModuleID = 'stack.ff8ab53cc7b80393-cgu.0'
source_filename = "stack.ff8ab53cc7b80393-cgu.0"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@_ZN5stack11STEPS_TAKEN17hb8b27e6e79bce7f1E = global [8 x i8] zeroinitializer, align 8
@alloc_c9db5c2363f3ea0719bd4ac7fa6a0b0a = private unnamed_addr constant [9 x i8] c"stack.rs\00", align 1
@alloc_db7d8787aa737157b3d6cbb16e41f448 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_c9db5c2363f3ea0719bd4ac7fa6a0b0a, [16 x i8] c"\08\00\00\00\00\00\00\00\18\00\00\00&\00\00\00" }>, align 8
@alloc_8513a91042576ad4288425d066a4a1d8 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_c9db5c2363f3ea0719bd4ac7fa6a0b0a, [16 x i8] c"\08\00\00\00\00\00\00\00\18\00\00\004\00\00\00" }>, align 8

; stack::run
; Function Attrs: nonlazybind uwtable
define { i64, i64 } @_ZN5stack3run17h564c1838fb73bfe2E(ptr noalias noundef nonnull readonly align 8 captures(address) %steps.0, i64 noundef range(i64 0, 576460752303423488) %steps.1, ptr noundef nonnull align 1 %trace.0, ptr noalias noundef readonly align 8 captures(none) dereferenceable(40) %trace.1) unnamed_addr #0 {
start:
  %stack = alloca [128 x i8], align 8
  call void @llvm.lifetime.start.p0(ptr nonnull %stack)
  call void @llvm.memset.p0.i64(ptr noundef nonnull align 8 dereferenceable(128) %stack, i8 0, i64 128, i1 false)
  %_45.idx = shl nuw nsw i64 %steps.1, 4
  %_45 = getelementptr inbounds nuw i8, ptr %steps.0, i64 %_45.idx
  %_5224 = icmp eq i64 %steps.1, 0
  br i1 %_5224, label %bb14, label %bb16.lr.ph

bb16.lr.ph:                                       ; preds = %start
  %0 = getelementptr inbounds nuw i8, ptr %trace.1, i64 32
  %1 = load ptr, ptr %0, align 8, !nonnull !3
  br label %bb16

bb16:                                             ; preds = %bb16.lr.ph, %bb32
  %iter.sroa.0.026 = phi ptr [ %steps.0, %bb16.lr.ph ], [ %_58, %bb32 ]
  %depth.sroa.0.025 = phi i64 [ 0, %bb16.lr.ph ], [ %15, %bb32 ]
  %_58 = getelementptr inbounds nuw i8, ptr %iter.sroa.0.026, i64 16
  %2 = load i64, ptr %iter.sroa.0.026, align 8, !range !4, !noundef !3
  %3 = getelementptr inbounds nuw i8, ptr %iter.sroa.0.026, i64 8
  %4 = load i64, ptr %3, align 8
  %5 = atomicrmw add ptr @_ZN5stack11STEPS_TAKEN17hb8b27e6e79bce7f1E, i64 1 monotonic, align 8
  %6 = icmp eq i64 %2, 0
  br i1 %6, label %bb10, label %bb3

bb3:                                              ; preds = %bb16
  %_69 = icmp ult i64 %depth.sroa.0.025, 2
  br i1 %_69, label %bb14, label %bb23

bb10:                                             ; preds = %bb16
  %_86 = icmp ult i64 %depth.sroa.0.025, 16
  br i1 %_86, label %bb32, label %bb14

bb23:                                             ; preds = %bb3
  %_70 = add nsw i64 %depth.sroa.0.025, -2
  %_16 = icmp ult i64 %_70, 16
  br i1 %_16, label %bb5, label %panic

bb5:                                              ; preds = %bb23
  %7 = getelementptr inbounds nuw i64, ptr %stack, i64 %_70
  %left = load i64, ptr %7, align 8, !noundef !3
  %_20 = icmp samesign ult i64 %depth.sroa.0.025, 17
  br i1 %_20, label %bb6, label %panic1

panic:                                            ; preds = %bb23
; call core::panicking::panic_bounds_check
  tail call void @_RNvNtCsgEmfK2I1SDS_4core9panicking18panic_bounds_check(i64 noundef %_70, i64 noundef 16, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_db7d8787aa737157b3d6cbb16e41f448) #5
  unreachable

bb6:                                              ; preds = %bb5
  %8 = getelementptr i64, ptr %stack, i64 %depth.sroa.0.025
  %9 = getelementptr i8, ptr %8, i64 -8
  %right = load i64, ptr %9, align 8, !noundef !3
  %10 = icmp eq i64 %2, 1
  br i1 %10, label %bb7, label %bb8

panic1:                                           ; preds = %bb5
; call core::panicking::panic_bounds_check
  tail call void @_RNvNtCsgEmfK2I1SDS_4core9panicking18panic_bounds_check(i64 noundef 16, i64 noundef 16, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_8513a91042576ad4288425d066a4a1d8) #5
  unreachable

bb7:                                              ; preds = %bb6
  %11 = tail call { i64, i1 } @llvm.sadd.with.overflow.i64(i64 %left, i64 %right)
  %_76.1 = extractvalue { i64, i1 } %11, 1
  br i1 %_76.1, label %bb14, label %bb26, !prof !5

bb8:                                              ; preds = %bb6
  %12 = icmp eq i64 %right, 0
  br i1 %12, label %bb14, label %bb27, !prof !5

bb26:                                             ; preds = %bb7
  %_76.0 = extractvalue { i64, i1 } %11, 0
  br label %bb32

bb27:                                             ; preds = %bb8
  %13 = icmp eq i64 %left, -9223372036854775808
  %14 = icmp eq i64 %right, -1
  %or.cond = and i1 %13, %14
  br i1 %or.cond, label %bb14, label %bb31, !prof !6

bb31:                                             ; preds = %bb27
  %_81 = sdiv i64 %left, %right
  br label %bb32

bb32:                                             ; preds = %bb26, %bb31, %bb10
  %value.sroa.0.019 = phi i64 [ %4, %bb10 ], [ %_76.0, %bb26 ], [ %_81, %bb31 ]
  %depth.sroa.0.118 = phi i64 [ %depth.sroa.0.025, %bb10 ], [ %_70, %bb26 ], [ %_70, %bb31 ]
  %_87 = getelementptr inbounds nuw i64, ptr %stack, i64 %depth.sroa.0.118
  store i64 %value.sroa.0.019, ptr %_87, align 8
  %15 = add nuw nsw i64 %depth.sroa.0.118, 1
  tail call void %1(ptr noundef nonnull align 1 %trace.0, i64 noundef %value.sroa.0.019) #6
  %_52 = icmp eq ptr %_58, %_45
  br i1 %_52, label %bb34, label %bb16

bb14:                                             ; preds = %bb3, %bb7, %bb27, %bb8, %bb10, %bb34, %start
  %_0.sroa.7.1 = phi i64 [ undef, %start ], [ %_93, %bb34 ], [ undef, %bb10 ], [ undef, %bb8 ], [ undef, %bb27 ], [ undef, %bb7 ], [ undef, %bb3 ]
  %_0.sroa.0.1 = phi i64 [ 0, %start ], [ 1, %bb34 ], [ 0, %bb10 ], [ 0, %bb8 ], [ 0, %bb27 ], [ 0, %bb7 ], [ 0, %bb3 ]
  call void @llvm.lifetime.end.p0(ptr nonnull %stack)
  %16 = insertvalue { i64, i64 } poison, i64 %_0.sroa.0.1, 0
  %17 = insertvalue { i64, i64 } %16, i64 %_0.sroa.7.1, 1
  ret { i64, i64 } %17

bb34:                                             ; preds = %bb32
  %18 = getelementptr i64, ptr %stack, i64 %15
  %_92 = getelementptr i8, ptr %18, i64 -8
  %_93 = load i64, ptr %_92, align 8, !noundef !3
  br label %bb14
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(argmem: write)
declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

; core::panicking::panic_bounds_check
; Function Attrs: cold minsize noinline noreturn nonlazybind optsize uwtable
declare void @_RNvNtCsgEmfK2I1SDS_4core9panicking18panic_bounds_check(i64 noundef, i64 noundef, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24)) unnamed_addr #3

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare { i64, i1 } @llvm.sadd.with.overflow.i64(i64, i64) #4

attributes #0 = { nonlazybind uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { mustprogress nocallback nofree nounwind willreturn memory(argmem: write) }
attributes #3 = { cold minsize noinline noreturn nonlazybind optsize uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #4 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #5 = { noinline noreturn }
attributes #6 = { inlinehint }

!llvm.module.flags = !{!0, !1}
!llvm.ident = !{!2}

!0 = !{i32 8, !"PIC Level", i32 2}
!1 = !{i32 2, !"RtLibUseGOT", i32 1}
!2 = !{!"rustc version 1.95.0 (59807616e 2026-04-14)"}
!3 = !{}
!4 = !{i64 0, i64 3}
!5 = !{!"branch_weights", !"expected", i32 1, i32 2000}
!6 = !{!"branch_weights", i32 1, i32 4001}
