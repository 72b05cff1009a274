; The C interface: callees behind casts, an `invoke` of a launch, flags other than 1, outputs bound
; out of order, and an intrinsic among them. Faults outside any node are not looked at.
; RUN: llwright dfg %s
; LLVM: none

define i32 @0(i8* %p, i32* %q, i1 %which) {
  br i1 %which, label %left, label %right
left:
  call void (i32, ...) @__hpvm__return(i32 2, i8* %p, double 1.0)
  ret i32 0
right:
  call void (i32, ...) @__hpvm__return(i32 2, i32* %q, double 2.0)
  ret i32 1
}

define float @root(i16* %p, i1 %which) {
  %bind = bitcast void (...)* @__hpvm__bindIn to void (i8*, i8, i64, i128)*
  %a = call i8* (i32, ...) @__hpvm__createNodeND(i32 1, i32 (i8*, i32*, i1)* @0, i64 -3)
  call void %bind(i8* %a, i8 0, i64 0, i128 18446744073709551616)
  call void bitcast (void (...)* @__hpvm__bindIn to void (i8*, i32, i32, i32)*)(i8* %a, i32 0, i32 1, i32 2)
  call void @llvm.hpvm.bind.input(i8* %a, i32 1, i32 2, i1 false)
  call void @__hpvm__bindOut(i8* %a, i32 0, i32 1, i32 0)
  call void @__hpvm__bindOut(i8* %a, i32 1, i32 0, i32 0)
  ret float 0.0
}

define void @unused(i32 %n) {
  call void @__hpvm__bindOut(i8* null, i32 %n, i32 0, i32 0)
  ret void
}

define void @main() personality i8* null {
  %graph = invoke i8* (i32, ...) @__hpvm__launch(i32 -1, float (i16*, i1)* @root, i8* null)
      to label %done unwind label %failed
done:
  ret void
failed:
  %exception = landingpad i32 cleanup
  ret void
}

declare i8* @__hpvm__launch(i32, ...)
declare i8* @__hpvm__createNodeND(i32, ...)
declare void @__hpvm__bindIn(...)
declare void @llvm.hpvm.bind.input(i8*, i32, i32, i1)
declare void @__hpvm__bindOut(i8*, i32, i32, i32)
declare void @__hpvm__return(i32, ...)
