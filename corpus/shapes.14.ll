; ModuleID = 'shapes.cpp'
source_filename = "shapes.cpp"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%struct.Announcer = type { i8* }
%struct.Regular = type { %struct.Shape, double }
%struct.Shape = type { i32 (...)** }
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

$_ZTS7BadSize = comdat any

$_ZTI7BadSize = comdat any

$_ZTV7RegularILi3EE = comdat any

$_ZTS7RegularILi3EE = comdat any

$_ZTS5Shape = comdat any

$_ZTI5Shape = comdat any

$_ZTI7RegularILi3EE = comdat any

$_ZTV5Shape = comdat any

$_ZTV7RegularILi4EE = comdat any

$_ZTS7RegularILi4EE = comdat any

$_ZTI7RegularILi4EE = comdat any

@.str = private unnamed_addr constant [9 x i8] c"all done\00", align 1
@_ZL7at_exit = internal global %struct.Announcer { i8* getelementptr inbounds ([9 x i8], [9 x i8]* @.str, i32 0, i32 0) }, align 8
@__dso_handle = external hidden global i8
@.str.1 = private unnamed_addr constant [9 x i8] c"measured\00", align 1
@_ZTVN10__cxxabiv117__class_type_infoE = external global i8*
@_ZTS7BadSize = linkonce_odr dso_local constant [9 x i8] c"7BadSize\00", comdat, align 1
@_ZTI7BadSize = linkonce_odr dso_local constant { i8*, i8* } { i8* bitcast (i8** getelementptr inbounds (i8*, i8** @_ZTVN10__cxxabiv117__class_type_infoE, i64 2) to i8*), i8* getelementptr inbounds ([9 x i8], [9 x i8]* @_ZTS7BadSize, i32 0, i32 0) }, comdat, align 8
@_ZTV7RegularILi3EE = linkonce_odr dso_local unnamed_addr constant { [5 x i8*] } { [5 x i8*] [i8* null, i8* bitcast ({ i8*, i8*, i8* }* @_ZTI7RegularILi3EE to i8*), i8* bitcast (void (%struct.Regular*)* @_ZN7RegularILi3EED2Ev to i8*), i8* bitcast (void (%struct.Regular*)* @_ZN7RegularILi3EED0Ev to i8*), i8* bitcast (double (%struct.Regular*)* @_ZNK7RegularILi3EE4areaEv to i8*)] }, comdat, align 8
@_ZTVN10__cxxabiv120__si_class_type_infoE = external global i8*
@_ZTS7RegularILi3EE = linkonce_odr dso_local constant [15 x i8] c"7RegularILi3EE\00", comdat, align 1
@_ZTS5Shape = linkonce_odr dso_local constant [7 x i8] c"5Shape\00", comdat, align 1
@_ZTI5Shape = linkonce_odr dso_local constant { i8*, i8* } { i8* bitcast (i8** getelementptr inbounds (i8*, i8** @_ZTVN10__cxxabiv117__class_type_infoE, i64 2) to i8*), i8* getelementptr inbounds ([7 x i8], [7 x i8]* @_ZTS5Shape, i32 0, i32 0) }, comdat, align 8
@_ZTI7RegularILi3EE = linkonce_odr dso_local constant { i8*, i8*, i8* } { i8* bitcast (i8** getelementptr inbounds (i8*, i8** @_ZTVN10__cxxabiv120__si_class_type_infoE, i64 2) to i8*), i8* getelementptr inbounds ([15 x i8], [15 x i8]* @_ZTS7RegularILi3EE, i32 0, i32 0), i8* bitcast ({ i8*, i8* }* @_ZTI5Shape to i8*) }, comdat, align 8
@_ZTV5Shape = linkonce_odr dso_local unnamed_addr constant { [5 x i8*] } { [5 x i8*] [i8* null, i8* bitcast ({ i8*, i8* }* @_ZTI5Shape to i8*), i8* bitcast (void (%struct.Shape*)* @_ZN5ShapeD2Ev to i8*), i8* bitcast (void (%struct.Shape*)* @_ZN5ShapeD0Ev to i8*), i8* bitcast (void ()* @__cxa_pure_virtual to i8*)] }, comdat, align 8
@_ZTV7RegularILi4EE = linkonce_odr dso_local unnamed_addr constant { [5 x i8*] } { [5 x i8*] [i8* null, i8* bitcast ({ i8*, i8*, i8* }* @_ZTI7RegularILi4EE to i8*), i8* bitcast (void (%struct.Regular.0*)* @_ZN7RegularILi4EED2Ev to i8*), i8* bitcast (void (%struct.Regular.0*)* @_ZN7RegularILi4EED0Ev to i8*), i8* bitcast (double (%struct.Regular.0*)* @_ZNK7RegularILi4EE4areaEv to i8*)] }, comdat, align 8
@_ZTS7RegularILi4EE = linkonce_odr dso_local constant [15 x i8] c"7RegularILi4EE\00", comdat, align 1
@_ZTI7RegularILi4EE = linkonce_odr dso_local constant { i8*, i8*, i8* } { i8* bitcast (i8** getelementptr inbounds (i8*, i8** @_ZTVN10__cxxabiv120__si_class_type_infoE, i64 2) to i8*), i8* getelementptr inbounds ([15 x i8], [15 x i8]* @_ZTS7RegularILi4EE, i32 0, i32 0), i8* bitcast ({ i8*, i8* }* @_ZTI5Shape to i8*) }, comdat, align 8
@llvm.global_ctors = appending global [1 x { i32, void ()*, i8* }] [{ i32, void ()*, i8* } { i32 65535, void ()* @_GLOBAL__sub_I_shapes.cpp, i8* null }]

; Function Attrs: noinline uwtable
define internal void @__cxx_global_var_init() #0 section ".text.startup" {
entry:
  %0 = call i32 @__cxa_atexit(void (i8*)* bitcast (void (%struct.Announcer*)* @_ZN9AnnouncerD2Ev to void (i8*)*), i8* bitcast (%struct.Announcer* @_ZL7at_exit to i8*), i8* @__dso_handle) #2
  ret void
}

; Function Attrs: noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN9AnnouncerD2Ev(%struct.Announcer* noundef nonnull align 8 dereferenceable(8) %this) unnamed_addr #1 comdat align 2 personality i8* bitcast (i32 (...)* @__gxx_personality_v0 to i8*) {
entry:
  %this.addr = alloca %struct.Announcer*, align 8
  store %struct.Announcer* %this, %struct.Announcer** %this.addr, align 8
  %this1 = load %struct.Announcer*, %struct.Announcer** %this.addr, align 8
  %farewell = getelementptr inbounds %struct.Announcer, %struct.Announcer* %this1, i32 0, i32 0
  %0 = load i8*, i8** %farewell, align 8
  %call = invoke i32 @puts(i8* noundef %0)
          to label %invoke.cont unwind label %terminate.lpad

invoke.cont:                                      ; preds = %entry
  ret void

terminate.lpad:                                   ; preds = %entry
  %1 = landingpad { i8*, i32 }
          catch i8* null
  %2 = extractvalue { i8*, i32 } %1, 0
  call void @__clang_call_terminate(i8* %2) #12
  unreachable
}

; Function Attrs: nounwind
declare i32 @__cxa_atexit(void (i8*)*, i8*, i8*) #2

; Function Attrs: mustprogress noinline optnone uwtable
define dso_local noundef double @_Z10total_aread(double noundef %side) #3 personality i8* bitcast (i32 (...)* @__gxx_personality_v0 to i8*) {
entry:
  %side.addr = alloca double, align 8
  %on_leaving = alloca %struct.Announcer, align 8
  %triangle = alloca %struct.Regular, align 8
  %exn.slot = alloca i8*, align 8
  %ehselector.slot = alloca i32, align 4
  %square = alloca %struct.Regular.0, align 8
  %shapes = alloca [2 x %struct.Shape*], align 16
  %total = alloca double, align 8
  %__range1 = alloca [2 x %struct.Shape*]*, align 8
  %__begin1 = alloca %struct.Shape**, align 8
  %__end1 = alloca %struct.Shape**, align 8
  %shape = alloca %struct.Shape*, align 8
  store double %side, double* %side.addr, align 8
  %farewell = getelementptr inbounds %struct.Announcer, %struct.Announcer* %on_leaving, i32 0, i32 0
  store i8* getelementptr inbounds ([9 x i8], [9 x i8]* @.str.1, i64 0, i64 0), i8** %farewell, align 8
  %0 = load double, double* %side.addr, align 8
  invoke void @_ZN7RegularILi3EEC2Ed(%struct.Regular* noundef nonnull align 8 dereferenceable(16) %triangle, double noundef %0)
          to label %invoke.cont unwind label %lpad

invoke.cont:                                      ; preds = %entry
  %1 = load double, double* %side.addr, align 8
  %sub = fsub double %1, 1.000000e+00
  invoke void @_ZN7RegularILi4EEC2Ed(%struct.Regular.0* noundef nonnull align 8 dereferenceable(16) %square, double noundef %sub)
          to label %invoke.cont2 unwind label %lpad1

invoke.cont2:                                     ; preds = %invoke.cont
  %arrayinit.begin = getelementptr inbounds [2 x %struct.Shape*], [2 x %struct.Shape*]* %shapes, i64 0, i64 0
  %2 = bitcast %struct.Regular* %triangle to %struct.Shape*
  store %struct.Shape* %2, %struct.Shape** %arrayinit.begin, align 8
  %arrayinit.element = getelementptr inbounds %struct.Shape*, %struct.Shape** %arrayinit.begin, i64 1
  %3 = bitcast %struct.Regular.0* %square to %struct.Shape*
  store %struct.Shape* %3, %struct.Shape** %arrayinit.element, align 8
  store double 0.000000e+00, double* %total, align 8
  store [2 x %struct.Shape*]* %shapes, [2 x %struct.Shape*]** %__range1, align 8
  %4 = load [2 x %struct.Shape*]*, [2 x %struct.Shape*]** %__range1, align 8
  %arraydecay = getelementptr inbounds [2 x %struct.Shape*], [2 x %struct.Shape*]* %4, i64 0, i64 0
  store %struct.Shape** %arraydecay, %struct.Shape*** %__begin1, align 8
  %5 = load [2 x %struct.Shape*]*, [2 x %struct.Shape*]** %__range1, align 8
  %arraydecay3 = getelementptr inbounds [2 x %struct.Shape*], [2 x %struct.Shape*]* %5, i64 0, i64 0
  %add.ptr = getelementptr inbounds %struct.Shape*, %struct.Shape** %arraydecay3, i64 2
  store %struct.Shape** %add.ptr, %struct.Shape*** %__end1, align 8
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %invoke.cont2
  %6 = load %struct.Shape**, %struct.Shape*** %__begin1, align 8
  %7 = load %struct.Shape**, %struct.Shape*** %__end1, align 8
  %cmp = icmp ne %struct.Shape** %6, %7
  br i1 %cmp, label %for.body, label %for.end

for.body:                                         ; preds = %for.cond
  %8 = load %struct.Shape**, %struct.Shape*** %__begin1, align 8
  %9 = load %struct.Shape*, %struct.Shape** %8, align 8
  store %struct.Shape* %9, %struct.Shape** %shape, align 8
  %10 = load %struct.Shape*, %struct.Shape** %shape, align 8
  %11 = bitcast %struct.Shape* %10 to double (%struct.Shape*)***
  %vtable = load double (%struct.Shape*)**, double (%struct.Shape*)*** %11, align 8
  %vfn = getelementptr inbounds double (%struct.Shape*)*, double (%struct.Shape*)** %vtable, i64 2
  %12 = load double (%struct.Shape*)*, double (%struct.Shape*)** %vfn, align 8
  %call = invoke noundef double %12(%struct.Shape* noundef nonnull align 8 dereferenceable(8) %10)
          to label %invoke.cont5 unwind label %lpad4

invoke.cont5:                                     ; preds = %for.body
  %13 = load double, double* %total, align 8
  %add = fadd double %13, %call
  store double %add, double* %total, align 8
  br label %for.inc

for.inc:                                          ; preds = %invoke.cont5
  %14 = load %struct.Shape**, %struct.Shape*** %__begin1, align 8
  %incdec.ptr = getelementptr inbounds %struct.Shape*, %struct.Shape** %14, i32 1
  store %struct.Shape** %incdec.ptr, %struct.Shape*** %__begin1, align 8
  br label %for.cond

lpad:                                             ; preds = %entry
  %15 = landingpad { i8*, i32 }
          cleanup
  %16 = extractvalue { i8*, i32 } %15, 0
  store i8* %16, i8** %exn.slot, align 8
  %17 = extractvalue { i8*, i32 } %15, 1
  store i32 %17, i32* %ehselector.slot, align 4
  br label %ehcleanup6

lpad1:                                            ; preds = %invoke.cont
  %18 = landingpad { i8*, i32 }
          cleanup
  %19 = extractvalue { i8*, i32 } %18, 0
  store i8* %19, i8** %exn.slot, align 8
  %20 = extractvalue { i8*, i32 } %18, 1
  store i32 %20, i32* %ehselector.slot, align 4
  br label %ehcleanup

lpad4:                                            ; preds = %for.body
  %21 = landingpad { i8*, i32 }
          cleanup
  %22 = extractvalue { i8*, i32 } %21, 0
  store i8* %22, i8** %exn.slot, align 8
  %23 = extractvalue { i8*, i32 } %21, 1
  store i32 %23, i32* %ehselector.slot, align 4
  call void @_ZN7RegularILi4EED2Ev(%struct.Regular.0* noundef nonnull align 8 dereferenceable(16) %square) #2
  br label %ehcleanup

for.end:                                          ; preds = %for.cond
  %24 = load double, double* %total, align 8
  call void @_ZN7RegularILi4EED2Ev(%struct.Regular.0* noundef nonnull align 8 dereferenceable(16) %square) #2
  call void @_ZN7RegularILi3EED2Ev(%struct.Regular* noundef nonnull align 8 dereferenceable(16) %triangle) #2
  call void @_ZN9AnnouncerD2Ev(%struct.Announcer* noundef nonnull align 8 dereferenceable(8) %on_leaving) #2
  ret double %24

ehcleanup:                                        ; preds = %lpad4, %lpad1
  call void @_ZN7RegularILi3EED2Ev(%struct.Regular* noundef nonnull align 8 dereferenceable(16) %triangle) #2
  br label %ehcleanup6

ehcleanup6:                                       ; preds = %ehcleanup, %lpad
  call void @_ZN9AnnouncerD2Ev(%struct.Announcer* noundef nonnull align 8 dereferenceable(8) %on_leaving) #2
  br label %eh.resume

eh.resume:                                        ; preds = %ehcleanup6
  %exn = load i8*, i8** %exn.slot, align 8
  %sel = load i32, i32* %ehselector.slot, align 4
  %lpad.val = insertvalue { i8*, i32 } undef, i8* %exn, 0
  %lpad.val7 = insertvalue { i8*, i32 } %lpad.val, i32 %sel, 1
  resume { i8*, i32 } %lpad.val7
}

; Function Attrs: noinline optnone uwtable
define linkonce_odr dso_local void @_ZN7RegularILi3EEC2Ed(%struct.Regular* noundef nonnull align 8 dereferenceable(16) %this, double noundef %side) unnamed_addr #4 comdat align 2 personality i8* bitcast (i32 (...)* @__gxx_personality_v0 to i8*) {
entry:
  %this.addr = alloca %struct.Regular*, align 8
  %side.addr = alloca double, align 8
  %exn.slot = alloca i8*, align 8
  %ehselector.slot = alloca i32, align 4
  store %struct.Regular* %this, %struct.Regular** %this.addr, align 8
  store double %side, double* %side.addr, align 8
  %this1 = load %struct.Regular*, %struct.Regular** %this.addr, align 8
  %0 = bitcast %struct.Regular* %this1 to %struct.Shape*
  call void @_ZN5ShapeC2Ev(%struct.Shape* noundef nonnull align 8 dereferenceable(8) %0) #2
  %1 = bitcast %struct.Regular* %this1 to i32 (...)***
  store i32 (...)** bitcast (i8** getelementptr inbounds ({ [5 x i8*] }, { [5 x i8*] }* @_ZTV7RegularILi3EE, i32 0, inrange i32 0, i32 2) to i32 (...)**), i32 (...)*** %1, align 8
  %side2 = getelementptr inbounds %struct.Regular, %struct.Regular* %this1, i32 0, i32 1
  %2 = load double, double* %side.addr, align 8
  store double %2, double* %side2, align 8
  %3 = load double, double* %side.addr, align 8
  %cmp = fcmp olt double %3, 0.000000e+00
  br i1 %cmp, label %if.then, label %if.end

if.then:                                          ; preds = %entry
  %exception = call i8* @__cxa_allocate_exception(i64 8) #2
  %4 = bitcast i8* %exception to %struct.BadSize*
  %size = getelementptr inbounds %struct.BadSize, %struct.BadSize* %4, i32 0, i32 0
  %5 = load double, double* %side.addr, align 8
  store double %5, double* %size, align 16
  invoke void @__cxa_throw(i8* %exception, i8* bitcast ({ i8*, i8* }* @_ZTI7BadSize to i8*), i8* null) #13
          to label %unreachable unwind label %lpad

lpad:                                             ; preds = %if.then
  %6 = landingpad { i8*, i32 }
          cleanup
  %7 = extractvalue { i8*, i32 } %6, 0
  store i8* %7, i8** %exn.slot, align 8
  %8 = extractvalue { i8*, i32 } %6, 1
  store i32 %8, i32* %ehselector.slot, align 4
  %9 = bitcast %struct.Regular* %this1 to %struct.Shape*
  call void @_ZN5ShapeD2Ev(%struct.Shape* noundef nonnull align 8 dereferenceable(8) %9) #2
  br label %eh.resume

if.end:                                           ; preds = %entry
  ret void

eh.resume:                                        ; preds = %lpad
  %exn = load i8*, i8** %exn.slot, align 8
  %sel = load i32, i32* %ehselector.slot, align 4
  %lpad.val = insertvalue { i8*, i32 } undef, i8* %exn, 0
  %lpad.val3 = insertvalue { i8*, i32 } %lpad.val, i32 %sel, 1
  resume { i8*, i32 } %lpad.val3

unreachable:                                      ; preds = %if.then
  unreachable
}

declare i32 @__gxx_personality_v0(...)

; Function Attrs: noinline optnone uwtable
define linkonce_odr dso_local void @_ZN7RegularILi4EEC2Ed(%struct.Regular.0* noundef nonnull align 8 dereferenceable(16) %this, double noundef %side) unnamed_addr #4 comdat align 2 personality i8* bitcast (i32 (...)* @__gxx_personality_v0 to i8*) {
entry:
  %this.addr = alloca %struct.Regular.0*, align 8
  %side.addr = alloca double, align 8
  %exn.slot = alloca i8*, align 8
  %ehselector.slot = alloca i32, align 4
  store %struct.Regular.0* %this, %struct.Regular.0** %this.addr, align 8
  store double %side, double* %side.addr, align 8
  %this1 = load %struct.Regular.0*, %struct.Regular.0** %this.addr, align 8
  %0 = bitcast %struct.Regular.0* %this1 to %struct.Shape*
  call void @_ZN5ShapeC2Ev(%struct.Shape* noundef nonnull align 8 dereferenceable(8) %0) #2
  %1 = bitcast %struct.Regular.0* %this1 to i32 (...)***
  store i32 (...)** bitcast (i8** getelementptr inbounds ({ [5 x i8*] }, { [5 x i8*] }* @_ZTV7RegularILi4EE, i32 0, inrange i32 0, i32 2) to i32 (...)**), i32 (...)*** %1, align 8
  %side2 = getelementptr inbounds %struct.Regular.0, %struct.Regular.0* %this1, i32 0, i32 1
  %2 = load double, double* %side.addr, align 8
  store double %2, double* %side2, align 8
  %3 = load double, double* %side.addr, align 8
  %cmp = fcmp olt double %3, 0.000000e+00
  br i1 %cmp, label %if.then, label %if.end

if.then:                                          ; preds = %entry
  %exception = call i8* @__cxa_allocate_exception(i64 8) #2
  %4 = bitcast i8* %exception to %struct.BadSize*
  %size = getelementptr inbounds %struct.BadSize, %struct.BadSize* %4, i32 0, i32 0
  %5 = load double, double* %side.addr, align 8
  store double %5, double* %size, align 16
  invoke void @__cxa_throw(i8* %exception, i8* bitcast ({ i8*, i8* }* @_ZTI7BadSize to i8*), i8* null) #13
          to label %unreachable unwind label %lpad

lpad:                                             ; preds = %if.then
  %6 = landingpad { i8*, i32 }
          cleanup
  %7 = extractvalue { i8*, i32 } %6, 0
  store i8* %7, i8** %exn.slot, align 8
  %8 = extractvalue { i8*, i32 } %6, 1
  store i32 %8, i32* %ehselector.slot, align 4
  %9 = bitcast %struct.Regular.0* %this1 to %struct.Shape*
  call void @_ZN5ShapeD2Ev(%struct.Shape* noundef nonnull align 8 dereferenceable(8) %9) #2
  br label %eh.resume

if.end:                                           ; preds = %entry
  ret void

eh.resume:                                        ; preds = %lpad
  %exn = load i8*, i8** %exn.slot, align 8
  %sel = load i32, i32* %ehselector.slot, align 4
  %lpad.val = insertvalue { i8*, i32 } undef, i8* %exn, 0
  %lpad.val3 = insertvalue { i8*, i32 } %lpad.val, i32 %sel, 1
  resume { i8*, i32 } %lpad.val3

unreachable:                                      ; preds = %if.then
  unreachable
}

; Function Attrs: noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN7RegularILi4EED2Ev(%struct.Regular.0* noundef nonnull align 8 dereferenceable(16) %this) unnamed_addr #1 comdat align 2 {
entry:
  %this.addr = alloca %struct.Regular.0*, align 8
  store %struct.Regular.0* %this, %struct.Regular.0** %this.addr, align 8
  %this1 = load %struct.Regular.0*, %struct.Regular.0** %this.addr, align 8
  %0 = bitcast %struct.Regular.0* %this1 to %struct.Shape*
  call void @_ZN5ShapeD2Ev(%struct.Shape* noundef nonnull align 8 dereferenceable(8) %0) #2
  ret void
}

; Function Attrs: noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN7RegularILi3EED2Ev(%struct.Regular* noundef nonnull align 8 dereferenceable(16) %this) unnamed_addr #1 comdat align 2 {
entry:
  %this.addr = alloca %struct.Regular*, align 8
  store %struct.Regular* %this, %struct.Regular** %this.addr, align 8
  %this1 = load %struct.Regular*, %struct.Regular** %this.addr, align 8
  %0 = bitcast %struct.Regular* %this1 to %struct.Shape*
  call void @_ZN5ShapeD2Ev(%struct.Shape* noundef nonnull align 8 dereferenceable(8) %0) #2
  ret void
}

; Function Attrs: mustprogress noinline norecurse optnone uwtable
define dso_local noundef i32 @main() #5 personality i8* bitcast (i32 (...)* @__gxx_personality_v0 to i8*) {
entry:
  %retval = alloca i32, align 4
  %exn.slot = alloca i8*, align 8
  %ehselector.slot = alloca i32, align 4
  %error = alloca %struct.BadSize*, align 8
  store i32 0, i32* %retval, align 4
  %call = invoke noundef double @_Z10total_aread(double noundef 5.000000e-01)
          to label %invoke.cont unwind label %lpad

invoke.cont:                                      ; preds = %entry
  %cmp = fcmp ogt double %call, 0.000000e+00
  %conv = zext i1 %cmp to i32
  store i32 %conv, i32* %retval, align 4
  br label %try.cont

lpad:                                             ; preds = %entry
  %0 = landingpad { i8*, i32 }
          catch i8* bitcast ({ i8*, i8* }* @_ZTI7BadSize to i8*)
  %1 = extractvalue { i8*, i32 } %0, 0
  store i8* %1, i8** %exn.slot, align 8
  %2 = extractvalue { i8*, i32 } %0, 1
  store i32 %2, i32* %ehselector.slot, align 4
  br label %catch.dispatch

catch.dispatch:                                   ; preds = %lpad
  %sel = load i32, i32* %ehselector.slot, align 4
  %3 = call i32 @llvm.eh.typeid.for(i8* bitcast ({ i8*, i8* }* @_ZTI7BadSize to i8*)) #2
  %matches = icmp eq i32 %sel, %3
  br i1 %matches, label %catch, label %eh.resume

catch:                                            ; preds = %catch.dispatch
  %exn = load i8*, i8** %exn.slot, align 8
  %4 = call i8* @__cxa_begin_catch(i8* %exn) #2
  %exn.byref = bitcast i8* %4 to %struct.BadSize*
  store %struct.BadSize* %exn.byref, %struct.BadSize** %error, align 8
  %5 = load %struct.BadSize*, %struct.BadSize** %error, align 8
  %size = getelementptr inbounds %struct.BadSize, %struct.BadSize* %5, i32 0, i32 0
  %6 = load double, double* %size, align 8
  %cmp1 = fcmp une double %6, -5.000000e-01
  %conv2 = zext i1 %cmp1 to i32
  store i32 %conv2, i32* %retval, align 4
  call void @__cxa_end_catch()
  br label %try.cont

try.cont:                                         ; preds = %invoke.cont, %catch
  %7 = load i32, i32* %retval, align 4
  ret i32 %7

eh.resume:                                        ; preds = %catch.dispatch
  %exn3 = load i8*, i8** %exn.slot, align 8
  %sel4 = load i32, i32* %ehselector.slot, align 4
  %lpad.val = insertvalue { i8*, i32 } undef, i8* %exn3, 0
  %lpad.val5 = insertvalue { i8*, i32 } %lpad.val, i32 %sel4, 1
  resume { i8*, i32 } %lpad.val5
}

; Function Attrs: nounwind readnone
declare i32 @llvm.eh.typeid.for(i8*) #6

declare i8* @__cxa_begin_catch(i8*)

declare void @__cxa_end_catch()

declare i32 @puts(i8* noundef) #7

; Function Attrs: noinline noreturn nounwind
define linkonce_odr hidden void @__clang_call_terminate(i8* %0) #8 comdat {
  %2 = call i8* @__cxa_begin_catch(i8* %0) #2
  call void @_ZSt9terminatev() #12
  unreachable
}

declare void @_ZSt9terminatev()

; Function Attrs: noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN5ShapeC2Ev(%struct.Shape* noundef nonnull align 8 dereferenceable(8) %this) unnamed_addr #1 comdat align 2 {
entry:
  %this.addr = alloca %struct.Shape*, align 8
  store %struct.Shape* %this, %struct.Shape** %this.addr, align 8
  %this1 = load %struct.Shape*, %struct.Shape** %this.addr, align 8
  %0 = bitcast %struct.Shape* %this1 to i32 (...)***
  store i32 (...)** bitcast (i8** getelementptr inbounds ({ [5 x i8*] }, { [5 x i8*] }* @_ZTV5Shape, i32 0, inrange i32 0, i32 2) to i32 (...)**), i32 (...)*** %0, align 8
  ret void
}

declare i8* @__cxa_allocate_exception(i64)

declare void @__cxa_throw(i8*, i8*, i8*)

; Function Attrs: noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN7RegularILi3EED0Ev(%struct.Regular* noundef nonnull align 8 dereferenceable(16) %this) unnamed_addr #1 comdat align 2 {
entry:
  %this.addr = alloca %struct.Regular*, align 8
  store %struct.Regular* %this, %struct.Regular** %this.addr, align 8
  %this1 = load %struct.Regular*, %struct.Regular** %this.addr, align 8
  call void @_ZN7RegularILi3EED2Ev(%struct.Regular* noundef nonnull align 8 dereferenceable(16) %this1) #2
  %0 = bitcast %struct.Regular* %this1 to i8*
  call void @_ZdlPv(i8* noundef %0) #14
  ret void
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local noundef double @_ZNK7RegularILi3EE4areaEv(%struct.Regular* noundef nonnull align 8 dereferenceable(16) %this) unnamed_addr #9 comdat align 2 {
entry:
  %this.addr = alloca %struct.Regular*, align 8
  store %struct.Regular* %this, %struct.Regular** %this.addr, align 8
  %this1 = load %struct.Regular*, %struct.Regular** %this.addr, align 8
  %side = getelementptr inbounds %struct.Regular, %struct.Regular* %this1, i32 0, i32 1
  %0 = load double, double* %side, align 8
  %side2 = getelementptr inbounds %struct.Regular, %struct.Regular* %this1, i32 0, i32 1
  %1 = load double, double* %side2, align 8
  %mul = fmul double %0, %1
  %mul3 = fmul double %mul, 4.330000e-01
  ret double %mul3
}

; Function Attrs: noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN5ShapeD2Ev(%struct.Shape* noundef nonnull align 8 dereferenceable(8) %this) unnamed_addr #1 comdat align 2 {
entry:
  %this.addr = alloca %struct.Shape*, align 8
  store %struct.Shape* %this, %struct.Shape** %this.addr, align 8
  %this1 = load %struct.Shape*, %struct.Shape** %this.addr, align 8
  ret void
}

; Function Attrs: noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN5ShapeD0Ev(%struct.Shape* noundef nonnull align 8 dereferenceable(8) %this) unnamed_addr #1 comdat align 2 {
entry:
  %this.addr = alloca %struct.Shape*, align 8
  store %struct.Shape* %this, %struct.Shape** %this.addr, align 8
  %this1 = load %struct.Shape*, %struct.Shape** %this.addr, align 8
  call void @llvm.trap() #12
  unreachable
}

declare void @__cxa_pure_virtual() unnamed_addr

; Function Attrs: cold noreturn nounwind
declare void @llvm.trap() #10

; Function Attrs: nobuiltin nounwind
declare void @_ZdlPv(i8* noundef) #11

; Function Attrs: noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN7RegularILi4EED0Ev(%struct.Regular.0* noundef nonnull align 8 dereferenceable(16) %this) unnamed_addr #1 comdat align 2 {
entry:
  %this.addr = alloca %struct.Regular.0*, align 8
  store %struct.Regular.0* %this, %struct.Regular.0** %this.addr, align 8
  %this1 = load %struct.Regular.0*, %struct.Regular.0** %this.addr, align 8
  call void @_ZN7RegularILi4EED2Ev(%struct.Regular.0* noundef nonnull align 8 dereferenceable(16) %this1) #2
  %0 = bitcast %struct.Regular.0* %this1 to i8*
  call void @_ZdlPv(i8* noundef %0) #14
  ret void
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local noundef double @_ZNK7RegularILi4EE4areaEv(%struct.Regular.0* noundef nonnull align 8 dereferenceable(16) %this) unnamed_addr #9 comdat align 2 {
entry:
  %this.addr = alloca %struct.Regular.0*, align 8
  store %struct.Regular.0* %this, %struct.Regular.0** %this.addr, align 8
  %this1 = load %struct.Regular.0*, %struct.Regular.0** %this.addr, align 8
  %side = getelementptr inbounds %struct.Regular.0, %struct.Regular.0* %this1, i32 0, i32 1
  %0 = load double, double* %side, align 8
  %side2 = getelementptr inbounds %struct.Regular.0, %struct.Regular.0* %this1, i32 0, i32 1
  %1 = load double, double* %side2, align 8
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

attributes #0 = { noinline uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { noinline nounwind optnone uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { nounwind }
attributes #3 = { mustprogress noinline optnone uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { noinline optnone uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #5 = { mustprogress noinline norecurse optnone uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #6 = { nounwind readnone }
attributes #7 = { "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #8 = { noinline noreturn nounwind }
attributes #9 = { mustprogress noinline nounwind optnone uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #10 = { cold noreturn nounwind }
attributes #11 = { nobuiltin nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #12 = { noreturn nounwind }
attributes #13 = { noreturn }
attributes #14 = { builtin nounwind }

!llvm.module.flags = !{!0, !1, !2, !3, !4}
!llvm.ident = !{!5}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"PIC Level", i32 2}
!2 = !{i32 7, !"PIE Level", i32 2}
!3 = !{i32 7, !"uwtable", i32 1}
!4 = !{i32 7, !"frame-pointer", i32 2}
!5 = !{!"Debian clang version 14.0.6"}
