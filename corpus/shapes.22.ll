; ModuleID = 'shapes.cpp'
source_filename = "shapes.cpp"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%struct.Announcer = type { ptr }
%struct.Regular = type { %struct.Shape, double }
%struct.Shape = type { ptr }
%struct.Regular.0 = type { %struct.Shape, double }
%struct.BadSize = type { double }

$_ZN9AnnouncerD2Ev = comdat any

$_ZN7RegularILi3EEC2Ed = comdat any

$_ZN7RegularILi4EEC2Ed = comdat any

$_ZN7RegularILi4EED2Ev = comdat any

$_ZN7RegularILi3EED2Ev = comdat any

$__clang_call_terminate = comdat any

$_ZN5ShapeC2Ev = comdat any

$_ZN7RegularILi3EED0Ev = comdat any

$_ZNK7RegularILi3EE4areaEv = comdat any

$_ZN5ShapeD2Ev = comdat any

$_ZN5ShapeD0Ev = comdat any

$_ZN7RegularILi4EED0Ev = comdat any

$_ZNK7RegularILi4EE4areaEv = comdat any

$_ZTI7BadSize = comdat any

$_ZTS7BadSize = comdat any

$_ZTV7RegularILi3EE = comdat any

$_ZTI7RegularILi3EE = comdat any

$_ZTS7RegularILi3EE = comdat any

$_ZTI5Shape = comdat any

$_ZTS5Shape = comdat any

$_ZTV5Shape = comdat any

$_ZTV7RegularILi4EE = comdat any

$_ZTI7RegularILi4EE = comdat any

$_ZTS7RegularILi4EE = comdat any

@.str = private unnamed_addr constant [9 x i8] c"all done\00", align 1
@_ZL7at_exit = internal global %struct.Announcer { ptr @.str }, align 8
@__dso_handle = external hidden global i8
@.str.1 = private unnamed_addr constant [9 x i8] c"measured\00", align 1
@_ZTI7BadSize = linkonce_odr dso_local constant { ptr, ptr } { ptr getelementptr inbounds (ptr, ptr @_ZTVN10__cxxabiv117__class_type_infoE, i64 2), ptr @_ZTS7BadSize }, comdat, align 8
@_ZTVN10__cxxabiv117__class_type_infoE = external global [0 x ptr]
@_ZTS7BadSize = linkonce_odr dso_local constant [9 x i8] c"7BadSize\00", comdat, align 1
@_ZTV7RegularILi3EE = linkonce_odr dso_local unnamed_addr constant { [5 x ptr] } { [5 x ptr] [ptr null, ptr @_ZTI7RegularILi3EE, ptr @_ZN7RegularILi3EED2Ev, ptr @_ZN7RegularILi3EED0Ev, ptr @_ZNK7RegularILi3EE4areaEv] }, comdat, align 8
@_ZTI7RegularILi3EE = linkonce_odr dso_local constant { ptr, ptr, ptr } { ptr getelementptr inbounds (ptr, ptr @_ZTVN10__cxxabiv120__si_class_type_infoE, i64 2), ptr @_ZTS7RegularILi3EE, ptr @_ZTI5Shape }, comdat, align 8
@_ZTVN10__cxxabiv120__si_class_type_infoE = external global [0 x ptr]
@_ZTS7RegularILi3EE = linkonce_odr dso_local constant [15 x i8] c"7RegularILi3EE\00", comdat, align 1
@_ZTI5Shape = linkonce_odr dso_local constant { ptr, ptr } { ptr getelementptr inbounds (ptr, ptr @_ZTVN10__cxxabiv117__class_type_infoE, i64 2), ptr @_ZTS5Shape }, comdat, align 8
@_ZTS5Shape = linkonce_odr dso_local constant [7 x i8] c"5Shape\00", comdat, align 1
@_ZTV5Shape = linkonce_odr dso_local unnamed_addr constant { [5 x ptr] } { [5 x ptr] [ptr null, ptr @_ZTI5Shape, ptr @_ZN5ShapeD2Ev, ptr @_ZN5ShapeD0Ev, ptr @__cxa_pure_virtual] }, comdat, align 8
@_ZTV7RegularILi4EE = linkonce_odr dso_local unnamed_addr constant { [5 x ptr] } { [5 x ptr] [ptr null, ptr @_ZTI7RegularILi4EE, ptr @_ZN7RegularILi4EED2Ev, ptr @_ZN7RegularILi4EED0Ev, ptr @_ZNK7RegularILi4EE4areaEv] }, comdat, align 8
@_ZTI7RegularILi4EE = linkonce_odr dso_local constant { ptr, ptr, ptr } { ptr getelementptr inbounds (ptr, ptr @_ZTVN10__cxxabiv120__si_class_type_infoE, i64 2), ptr @_ZTS7RegularILi4EE, ptr @_ZTI5Shape }, comdat, align 8
@_ZTS7RegularILi4EE = linkonce_odr dso_local constant [15 x i8] c"7RegularILi4EE\00", comdat, align 1
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @_GLOBAL__sub_I_shapes.cpp, ptr null }]

; Function Attrs: noinline uwtable
define internal void @__cxx_global_var_init() #0 section ".text.startup" {
entry:
  %0 = call i32 @__cxa_atexit(ptr @_ZN9AnnouncerD2Ev, ptr @_ZL7at_exit, ptr @__dso_handle) #2
  ret void
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN9AnnouncerD2Ev(ptr noundef nonnull align 8 dereferenceable(8) %this) unnamed_addr #1 comdat align 2 personality ptr @__gxx_personality_v0 {
entry:
  %this.addr = alloca ptr, align 8
  store ptr %this, ptr %this.addr, align 8
  %this1 = load ptr, ptr %this.addr, align 8
  %farewell = getelementptr inbounds nuw %struct.Announcer, ptr %this1, i32 0, i32 0
  %0 = load ptr, ptr %farewell, align 8
  %call = invoke i32 @puts(ptr noundef %0)
          to label %invoke.cont unwind label %terminate.lpad

invoke.cont:                                      ; preds = %entry
  ret void

terminate.lpad:                                   ; preds = %entry
  %1 = landingpad { ptr, i32 }
          catch ptr null
  %2 = extractvalue { ptr, i32 } %1, 0
  call void @__clang_call_terminate(ptr %2) #10
  unreachable
}

; Function Attrs: nounwind
declare i32 @__cxa_atexit(ptr, ptr, ptr) #2

; Function Attrs: mustprogress noinline optnone uwtable
define dso_local noundef double @_Z10total_aread(double noundef %side) #3 personality ptr @__gxx_personality_v0 {
entry:
  %side.addr = alloca double, align 8
  %on_leaving = alloca %struct.Announcer, align 8
  %triangle = alloca %struct.Regular, align 8
  %exn.slot = alloca ptr, align 8
  %ehselector.slot = alloca i32, align 4
  %square = alloca %struct.Regular.0, align 8
  %shapes = alloca [2 x ptr], align 16
  %total = alloca double, align 8
  %__range1 = alloca ptr, align 8
  %__begin1 = alloca ptr, align 8
  %__end1 = alloca ptr, align 8
  %shape = alloca ptr, align 8
  store double %side, ptr %side.addr, align 8
  %farewell = getelementptr inbounds nuw %struct.Announcer, ptr %on_leaving, i32 0, i32 0
  store ptr @.str.1, ptr %farewell, align 8
  %0 = load double, ptr %side.addr, align 8
  invoke void @_ZN7RegularILi3EEC2Ed(ptr noundef nonnull align 8 dereferenceable(16) %triangle, double noundef %0)
          to label %invoke.cont unwind label %lpad

invoke.cont:                                      ; preds = %entry
  %1 = load double, ptr %side.addr, align 8
  %sub = fsub double %1, 1.000000e+00
  invoke void @_ZN7RegularILi4EEC2Ed(ptr noundef nonnull align 8 dereferenceable(16) %square, double noundef %sub)
          to label %invoke.cont2 unwind label %lpad1

invoke.cont2:                                     ; preds = %invoke.cont
  store ptr %triangle, ptr %shapes, align 8
  %arrayinit.element = getelementptr inbounds ptr, ptr %shapes, i64 1
  store ptr %square, ptr %arrayinit.element, align 8
  store double 0.000000e+00, ptr %total, align 8
  store ptr %shapes, ptr %__range1, align 8
  %2 = load ptr, ptr %__range1, align 8, !nonnull !6, !align !7
  %arraydecay = getelementptr inbounds [2 x ptr], ptr %2, i64 0, i64 0
  store ptr %arraydecay, ptr %__begin1, align 8
  %3 = load ptr, ptr %__range1, align 8, !nonnull !6, !align !7
  %arraydecay3 = getelementptr inbounds [2 x ptr], ptr %3, i64 0, i64 0
  %add.ptr = getelementptr inbounds ptr, ptr %arraydecay3, i64 2
  store ptr %add.ptr, ptr %__end1, align 8
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %invoke.cont2
  %4 = load ptr, ptr %__begin1, align 8
  %5 = load ptr, ptr %__end1, align 8
  %cmp = icmp ne ptr %4, %5
  br i1 %cmp, label %for.body, label %for.end

for.body:                                         ; preds = %for.cond
  %6 = load ptr, ptr %__begin1, align 8
  %7 = load ptr, ptr %6, align 8
  store ptr %7, ptr %shape, align 8
  %8 = load ptr, ptr %shape, align 8
  %vtable = load ptr, ptr %8, align 8
  %vfn = getelementptr inbounds ptr, ptr %vtable, i64 2
  %9 = load ptr, ptr %vfn, align 8
  %call = invoke noundef double %9(ptr noundef nonnull align 8 dereferenceable(8) %8)
          to label %invoke.cont5 unwind label %lpad4

invoke.cont5:                                     ; preds = %for.body
  %10 = load double, ptr %total, align 8
  %add = fadd double %10, %call
  store double %add, ptr %total, align 8
  br label %for.inc

for.inc:                                          ; preds = %invoke.cont5
  %11 = load ptr, ptr %__begin1, align 8
  %incdec.ptr = getelementptr inbounds nuw ptr, ptr %11, i32 1
  store ptr %incdec.ptr, ptr %__begin1, align 8
  br label %for.cond

lpad:                                             ; preds = %entry
  %12 = landingpad { ptr, i32 }
          cleanup
  %13 = extractvalue { ptr, i32 } %12, 0
  store ptr %13, ptr %exn.slot, align 8
  %14 = extractvalue { ptr, i32 } %12, 1
  store i32 %14, ptr %ehselector.slot, align 4
  br label %ehcleanup6

lpad1:                                            ; preds = %invoke.cont
  %15 = landingpad { ptr, i32 }
          cleanup
  %16 = extractvalue { ptr, i32 } %15, 0
  store ptr %16, ptr %exn.slot, align 8
  %17 = extractvalue { ptr, i32 } %15, 1
  store i32 %17, ptr %ehselector.slot, align 4
  br label %ehcleanup

lpad4:                                            ; preds = %for.body
  %18 = landingpad { ptr, i32 }
          cleanup
  %19 = extractvalue { ptr, i32 } %18, 0
  store ptr %19, ptr %exn.slot, align 8
  %20 = extractvalue { ptr, i32 } %18, 1
  store i32 %20, ptr %ehselector.slot, align 4
  call void @_ZN7RegularILi4EED2Ev(ptr noundef nonnull align 8 dereferenceable(16) %square) #2
  br label %ehcleanup

for.end:                                          ; preds = %for.cond
  %21 = load double, ptr %total, align 8
  call void @_ZN7RegularILi4EED2Ev(ptr noundef nonnull align 8 dereferenceable(16) %square) #2
  call void @_ZN7RegularILi3EED2Ev(ptr noundef nonnull align 8 dereferenceable(16) %triangle) #2
  call void @_ZN9AnnouncerD2Ev(ptr noundef nonnull align 8 dereferenceable(8) %on_leaving) #2
  ret double %21

ehcleanup:                                        ; preds = %lpad4, %lpad1
  call void @_ZN7RegularILi3EED2Ev(ptr noundef nonnull align 8 dereferenceable(16) %triangle) #2
  br label %ehcleanup6

ehcleanup6:                                       ; preds = %ehcleanup, %lpad
  call void @_ZN9AnnouncerD2Ev(ptr noundef nonnull align 8 dereferenceable(8) %on_leaving) #2
  br label %eh.resume

eh.resume:                                        ; preds = %ehcleanup6
  %exn = load ptr, ptr %exn.slot, align 8
  %sel = load i32, ptr %ehselector.slot, align 4
  %lpad.val = insertvalue { ptr, i32 } poison, ptr %exn, 0
  %lpad.val7 = insertvalue { ptr, i32 } %lpad.val, i32 %sel, 1
  resume { ptr, i32 } %lpad.val7
}

; Function Attrs: mustprogress noinline optnone uwtable
define linkonce_odr dso_local void @_ZN7RegularILi3EEC2Ed(ptr noundef nonnull align 8 dereferenceable(16) %this, double noundef %side) unnamed_addr #3 comdat align 2 personality ptr @__gxx_personality_v0 {
entry:
  %this.addr = alloca ptr, align 8
  %side.addr = alloca double, align 8
  %exn.slot = alloca ptr, align 8
  %ehselector.slot = alloca i32, align 4
  store ptr %this, ptr %this.addr, align 8
  store double %side, ptr %side.addr, align 8
  %this1 = load ptr, ptr %this.addr, align 8
  call void @_ZN5ShapeC2Ev(ptr noundef nonnull align 8 dereferenceable(8) %this1) #2
  store ptr getelementptr inbounds inrange(-16, 24) ({ [5 x ptr] }, ptr @_ZTV7RegularILi3EE, i32 0, i32 0, i32 2), ptr %this1, align 8
  %side2 = getelementptr inbounds nuw %struct.Regular, ptr %this1, i32 0, i32 1
  %0 = load double, ptr %side.addr, align 8
  store double %0, ptr %side2, align 8
  %1 = load double, ptr %side.addr, align 8
  %cmp = fcmp olt double %1, 0.000000e+00
  br i1 %cmp, label %if.then, label %if.end

if.then:                                          ; preds = %entry
  %exception = call ptr @__cxa_allocate_exception(i64 8) #2
  %size = getelementptr inbounds nuw %struct.BadSize, ptr %exception, i32 0, i32 0
  %2 = load double, ptr %side.addr, align 8
  store double %2, ptr %size, align 16
  invoke void @__cxa_throw(ptr %exception, ptr @_ZTI7BadSize, ptr null) #11
          to label %unreachable unwind label %lpad

lpad:                                             ; preds = %if.then
  %3 = landingpad { ptr, i32 }
          cleanup
  %4 = extractvalue { ptr, i32 } %3, 0
  store ptr %4, ptr %exn.slot, align 8
  %5 = extractvalue { ptr, i32 } %3, 1
  store i32 %5, ptr %ehselector.slot, align 4
  call void @_ZN5ShapeD2Ev(ptr noundef nonnull align 8 dereferenceable(8) %this1) #2
  br label %eh.resume

if.end:                                           ; preds = %entry
  ret void

eh.resume:                                        ; preds = %lpad
  %exn = load ptr, ptr %exn.slot, align 8
  %sel = load i32, ptr %ehselector.slot, align 4
  %lpad.val = insertvalue { ptr, i32 } poison, ptr %exn, 0
  %lpad.val3 = insertvalue { ptr, i32 } %lpad.val, i32 %sel, 1
  resume { ptr, i32 } %lpad.val3

unreachable:                                      ; preds = %if.then
  unreachable
}

declare i32 @__gxx_personality_v0(...)

; Function Attrs: mustprogress noinline optnone uwtable
define linkonce_odr dso_local void @_ZN7RegularILi4EEC2Ed(ptr noundef nonnull align 8 dereferenceable(16) %this, double noundef %side) unnamed_addr #3 comdat align 2 personality ptr @__gxx_personality_v0 {
entry:
  %this.addr = alloca ptr, align 8
  %side.addr = alloca double, align 8
  %exn.slot = alloca ptr, align 8
  %ehselector.slot = alloca i32, align 4
  store ptr %this, ptr %this.addr, align 8
  store double %side, ptr %side.addr, align 8
  %this1 = load ptr, ptr %this.addr, align 8
  call void @_ZN5ShapeC2Ev(ptr noundef nonnull align 8 dereferenceable(8) %this1) #2
  store ptr getelementptr inbounds inrange(-16, 24) ({ [5 x ptr] }, ptr @_ZTV7RegularILi4EE, i32 0, i32 0, i32 2), ptr %this1, align 8
  %side2 = getelementptr inbounds nuw %struct.Regular.0, ptr %this1, i32 0, i32 1
  %0 = load double, ptr %side.addr, align 8
  store double %0, ptr %side2, align 8
  %1 = load double, ptr %side.addr, align 8
  %cmp = fcmp olt double %1, 0.000000e+00
  br i1 %cmp, label %if.then, label %if.end

if.then:                                          ; preds = %entry
  %exception = call ptr @__cxa_allocate_exception(i64 8) #2
  %size = getelementptr inbounds nuw %struct.BadSize, ptr %exception, i32 0, i32 0
  %2 = load double, ptr %side.addr, align 8
  store double %2, ptr %size, align 16
  invoke void @__cxa_throw(ptr %exception, ptr @_ZTI7BadSize, ptr null) #11
          to label %unreachable unwind label %lpad

lpad:                                             ; preds = %if.then
  %3 = landingpad { ptr, i32 }
          cleanup
  %4 = extractvalue { ptr, i32 } %3, 0
  store ptr %4, ptr %exn.slot, align 8
  %5 = extractvalue { ptr, i32 } %3, 1
  store i32 %5, ptr %ehselector.slot, align 4
  call void @_ZN5ShapeD2Ev(ptr noundef nonnull align 8 dereferenceable(8) %this1) #2
  br label %eh.resume

if.end:                                           ; preds = %entry
  ret void

eh.resume:                                        ; preds = %lpad
  %exn = load ptr, ptr %exn.slot, align 8
  %sel = load i32, ptr %ehselector.slot, align 4
  %lpad.val = insertvalue { ptr, i32 } poison, ptr %exn, 0
  %lpad.val3 = insertvalue { ptr, i32 } %lpad.val, i32 %sel, 1
  resume { ptr, i32 } %lpad.val3

unreachable:                                      ; preds = %if.then
  unreachable
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN7RegularILi4EED2Ev(ptr noundef nonnull align 8 dereferenceable(16) %this) unnamed_addr #1 comdat align 2 {
entry:
  %this.addr = alloca ptr, align 8
  store ptr %this, ptr %this.addr, align 8
  %this1 = load ptr, ptr %this.addr, align 8
  call void @_ZN5ShapeD2Ev(ptr noundef nonnull align 8 dereferenceable(8) %this1) #2
  ret void
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN7RegularILi3EED2Ev(ptr noundef nonnull align 8 dereferenceable(16) %this) unnamed_addr #1 comdat align 2 {
entry:
  %this.addr = alloca ptr, align 8
  store ptr %this, ptr %this.addr, align 8
  %this1 = load ptr, ptr %this.addr, align 8
  call void @_ZN5ShapeD2Ev(ptr noundef nonnull align 8 dereferenceable(8) %this1) #2
  ret void
}

; Function Attrs: mustprogress noinline norecurse optnone uwtable
define dso_local noundef i32 @main() #4 personality ptr @__gxx_personality_v0 {
entry:
  %retval = alloca i32, align 4
  %exn.slot = alloca ptr, align 8
  %ehselector.slot = alloca i32, align 4
  %error = alloca ptr, align 8
  store i32 0, ptr %retval, align 4
  %call = invoke noundef double @_Z10total_aread(double noundef 5.000000e-01)
          to label %invoke.cont unwind label %lpad

invoke.cont:                                      ; preds = %entry
  %cmp = fcmp ogt double %call, 0.000000e+00
  %conv = zext i1 %cmp to i32
  store i32 %conv, ptr %retval, align 4
  br label %try.cont

lpad:                                             ; preds = %entry
  %0 = landingpad { ptr, i32 }
          catch ptr @_ZTI7BadSize
  %1 = extractvalue { ptr, i32 } %0, 0
  store ptr %1, ptr %exn.slot, align 8
  %2 = extractvalue { ptr, i32 } %0, 1
  store i32 %2, ptr %ehselector.slot, align 4
  br label %catch.dispatch

catch.dispatch:                                   ; preds = %lpad
  %sel = load i32, ptr %ehselector.slot, align 4
  %3 = call i32 @llvm.eh.typeid.for.p0(ptr @_ZTI7BadSize) #2
  %matches = icmp eq i32 %sel, %3
  br i1 %matches, label %catch, label %eh.resume

catch:                                            ; preds = %catch.dispatch
  %exn = load ptr, ptr %exn.slot, align 8
  %4 = call ptr @__cxa_begin_catch(ptr %exn) #2
  store ptr %4, ptr %error, align 8
  %5 = load ptr, ptr %error, align 8, !nonnull !6, !align !7
  %size = getelementptr inbounds nuw %struct.BadSize, ptr %5, i32 0, i32 0
  %6 = load double, ptr %size, align 8
  %cmp1 = fcmp une double %6, -5.000000e-01
  %conv2 = zext i1 %cmp1 to i32
  store i32 %conv2, ptr %retval, align 4
  call void @__cxa_end_catch()
  br label %try.cont

try.cont:                                         ; preds = %invoke.cont, %catch
  %7 = load i32, ptr %retval, align 4
  ret i32 %7

eh.resume:                                        ; preds = %catch.dispatch
  %exn3 = load ptr, ptr %exn.slot, align 8
  %sel4 = load i32, ptr %ehselector.slot, align 4
  %lpad.val = insertvalue { ptr, i32 } poison, ptr %exn3, 0
  %lpad.val5 = insertvalue { ptr, i32 } %lpad.val, i32 %sel4, 1
  resume { ptr, i32 } %lpad.val5
}

; Function Attrs: nounwind memory(none)
declare i32 @llvm.eh.typeid.for.p0(ptr) #5

declare ptr @__cxa_begin_catch(ptr)

declare void @__cxa_end_catch()

declare i32 @puts(ptr noundef) #6

; Function Attrs: noinline noreturn nounwind uwtable
define linkonce_odr hidden void @__clang_call_terminate(ptr noundef %0) #7 comdat {
  %2 = call ptr @__cxa_begin_catch(ptr %0) #2
  call void @_ZSt9terminatev() #10
  unreachable
}

declare void @_ZSt9terminatev()

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN5ShapeC2Ev(ptr noundef nonnull align 8 dereferenceable(8) %this) unnamed_addr #1 comdat align 2 {
entry:
  %this.addr = alloca ptr, align 8
  store ptr %this, ptr %this.addr, align 8
  %this1 = load ptr, ptr %this.addr, align 8
  store ptr getelementptr inbounds inrange(-16, 24) ({ [5 x ptr] }, ptr @_ZTV5Shape, i32 0, i32 0, i32 2), ptr %this1, align 8
  ret void
}

declare ptr @__cxa_allocate_exception(i64)

declare void @__cxa_throw(ptr, ptr, ptr)

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN7RegularILi3EED0Ev(ptr noundef nonnull align 8 dereferenceable(16) %this) unnamed_addr #1 comdat align 2 {
entry:
  %this.addr = alloca ptr, align 8
  store ptr %this, ptr %this.addr, align 8
  %this1 = load ptr, ptr %this.addr, align 8
  call void @_ZN7RegularILi3EED2Ev(ptr noundef nonnull align 8 dereferenceable(16) %this1) #2
  call void @_ZdlPvm(ptr noundef %this1, i64 noundef 16) #12
  ret void
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local noundef double @_ZNK7RegularILi3EE4areaEv(ptr noundef nonnull align 8 dereferenceable(16) %this) unnamed_addr #1 comdat align 2 {
entry:
  %this.addr = alloca ptr, align 8
  store ptr %this, ptr %this.addr, align 8
  %this1 = load ptr, ptr %this.addr, align 8
  %side = getelementptr inbounds nuw %struct.Regular, ptr %this1, i32 0, i32 1
  %0 = load double, ptr %side, align 8
  %side2 = getelementptr inbounds nuw %struct.Regular, ptr %this1, i32 0, i32 1
  %1 = load double, ptr %side2, align 8
  %mul = fmul double %0, %1
  %mul3 = fmul double %mul, 4.330000e-01
  ret double %mul3
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN5ShapeD2Ev(ptr noundef nonnull align 8 dereferenceable(8) %this) unnamed_addr #1 comdat align 2 {
entry:
  %this.addr = alloca ptr, align 8
  store ptr %this, ptr %this.addr, align 8
  %this1 = load ptr, ptr %this.addr, align 8
  ret void
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN5ShapeD0Ev(ptr noundef nonnull align 8 dereferenceable(8) %this) unnamed_addr #1 comdat align 2 {
entry:
  %this.addr = alloca ptr, align 8
  store ptr %this, ptr %this.addr, align 8
  %this1 = load ptr, ptr %this.addr, align 8
  call void @llvm.trap() #10
  unreachable
}

declare void @__cxa_pure_virtual() unnamed_addr

; Function Attrs: cold noreturn nounwind memory(inaccessiblemem: write)
declare void @llvm.trap() #8

; Function Attrs: nobuiltin nounwind
declare void @_ZdlPvm(ptr noundef, i64 noundef) #9

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN7RegularILi4EED0Ev(ptr noundef nonnull align 8 dereferenceable(16) %this) unnamed_addr #1 comdat align 2 {
entry:
  %this.addr = alloca ptr, align 8
  store ptr %this, ptr %this.addr, align 8
  %this1 = load ptr, ptr %this.addr, align 8
  call void @_ZN7RegularILi4EED2Ev(ptr noundef nonnull align 8 dereferenceable(16) %this1) #2
  call void @_ZdlPvm(ptr noundef %this1, i64 noundef 16) #12
  ret void
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local noundef double @_ZNK7RegularILi4EE4areaEv(ptr noundef nonnull align 8 dereferenceable(16) %this) unnamed_addr #1 comdat align 2 {
entry:
  %this.addr = alloca ptr, align 8
  store ptr %this, ptr %this.addr, align 8
  %this1 = load ptr, ptr %this.addr, align 8
  %side = getelementptr inbounds nuw %struct.Regular.0, ptr %this1, i32 0, i32 1
  %0 = load double, ptr %side, align 8
  %side2 = getelementptr inbounds nuw %struct.Regular.0, ptr %this1, i32 0, i32 1
  %1 = load double, ptr %side2, align 8
  %mul = fmul double %0, %1
  %mul3 = fmul double %mul, 1.000000e+00
  ret double %mul3
}

; Function Attrs: noinline uwtable
define internal void @_GLOBAL__sub_I_shapes.cpp() #0 section ".text.startup" {
entry:
  call void @__cxx_global_var_init()
  ret void
}

attributes #0 = { noinline uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { mustprogress noinline nounwind optnone uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { nounwind }
attributes #3 = { mustprogress noinline optnone uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { mustprogress noinline norecurse optnone uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #5 = { nounwind memory(none) }
attributes #6 = { "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #7 = { noinline noreturn nounwind uwtable "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #8 = { cold noreturn nounwind memory(inaccessiblemem: write) }
attributes #9 = { nobuiltin nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #10 = { noreturn nounwind }
attributes #11 = { noreturn }
attributes #12 = { builtin nounwind }

!llvm.module.flags = !{!0, !1, !2, !3, !4}
!llvm.ident = !{!5}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 8, !"PIC Level", i32 2}
!2 = !{i32 7, !"PIE Level", i32 2}
!3 = !{i32 7, !"uwtable", i32 2}
!4 = !{i32 7, !"frame-pointer", i32 2}
!5 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!6 = !{}
!7 = !{i64 8}
