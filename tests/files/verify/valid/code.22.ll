; RUN: llwright verify %s
; LLVM: 19 22
declare i32 @personality(...)
declare i32 @work(i32)
declare void @fail(ptr swifterror)
declare i32 @llvm.ctlz.i32(i32, i1)
declare { i32, i1 } @llvm.sadd.with.overflow.i32(i32, i32)
declare float @llvm.vector.reduce.fadd.v4f32(float, <4 x float>)
declare double @llvm.experimental.constrained.fpext.f64.f32(float, metadata)
declare void @llvm.assume(i1)

define float @values(i32 %a, <4 x float> %v, ptr %p) {
  %wide = sext i32 %a to i64
  %zeros = call i32 @llvm.ctlz.i32(i32 %a, i1 false)
  %sum = call { i32, i1 } @llvm.sadd.with.overflow.i32(i32 %a, i32 %zeros)
  %over = extractvalue { i32, i1 } %sum, 1
  %mixed = shufflevector <4 x float> %v, <4 x float> poison, <4 x i32> <i32 3, i32 2, i32 7, i32 0>
  %lane = extractelement <4 x float> %mixed, i64 %wide
  %total = call fast float @llvm.vector.reduce.fadd.v4f32(float %lane, <4 x float> %v)
  %long = call double @llvm.experimental.constrained.fpext.f64.f32(float %total, metadata !"fpexcept.strict")
  %bits = bitcast double %long to <2 x i32>
  %less = fcmp olt float %lane, %total
  call void @llvm.assume(i1 true) [ "align"(ptr %p, i64 8), "nonnull"(ptr %p) ]
  %either = select i1 %over, float %lane, float %total
  ret float %either
}

define void @memory(ptr %p, i32 %n) {
  %error = alloca swifterror ptr
  %buffer = alloca [4 x i16], i32 %n, align 2
  %slot = getelementptr inbounds [4 x i16], ptr %buffer, i32 0, i32 %n
  %old = load atomic i16, ptr %slot acquire, align 2
  store atomic i16 %old, ptr %p release, align 2
  %swap = cmpxchg weak ptr %p, i32 0, i32 %n acq_rel monotonic
  %more = atomicrmw fadd ptr %p, float 1.0 seq_cst
  fence acquire
  call void @fail(ptr swifterror %error)
  %out = call i32 asm "", "=r,0,*m,~{memory}"(i32 %n, ptr elementtype(i32) %p)
  callbr void asm "", "!i"() to label %next [label %next]
next:
  ret void
}

define i32 @branches(i32 %x) personality ptr @personality {
entry:
  switch i32 %x, label %call [ i32 0, label %join
                               i32 1, label %join ]
call:
  %y = invoke i32 @work(i32 %x) to label %join unwind label %pad
join:
  %z = phi i32 [ 5, %entry ], [ 5, %entry ], [ %y, %call ]
  %last = musttail call i32 @work(i32 %z)
  ret i32 %last
pad:
  %exception = landingpad { ptr, i32 } cleanup catch ptr null
  resume { ptr, i32 } %exception
dead:
  %loop = add i32 %loop, %y
  br label %dead
}

define void @funclets() personality ptr @personality {
entry:
  %a = invoke i32 @work(i32 0) to label %exit unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %catch] unwind label %outer
catch:
  %caught = catchpad within %switch [ptr null]
  %b = invoke i32 @work(i32 1) [ "funclet"(token %caught) ] to label %leave unwind label %inner
leave:
  catchret from %caught to label %exit
inner:
  %first = cleanuppad within %caught []
  cleanupret from %first unwind label %outer
outer:
  %second = cleanuppad within none []
  cleanupret from %second unwind to caller
exit:
  ret void
}

; Any byte is a constraint's code, even one that is no ASCII.
define void @odd_constraints(i32 %a) {
  call void asm "", "r\FF"(i32 %a)
  call void asm "", "\C3{x}"(i32 %a)
  ret void
}
