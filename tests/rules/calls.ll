; LLVM: 22

define void @f(ptr %p) {
  call void %p() align 4 ; error[call]: a call cannot have an alignment
  ret void
}

define void @f(ptr %p) {
  call amdgpu_kernel void %p() ; error[call]: a call cannot be `amdgpu_kernel`
  ret void
}

define void @f(ptr %p) {
  call void (ptr, ...) %p(ptr nest %p, ptr nest %p) ; error[call]: only one argument can be `nest`
  ret void
}

define void @f(ptr %p) {
  call void (...) %p(ptr inalloca(i8) %p, i8 0) ; error[call]: only the last argument can be `inalloca`
  ret void
}

define void @f(ptr %p) {
  call void %p(i8 immarg 0) ; error[call]: an argument can be `immarg` only if its parameter is
  ret void
}

define void @f(ptr %p) {
  call void %p(ptr preallocated(i8) %p) ; error[call]: a `preallocated` argument needs either a `"preallocated"` bundle or `musttail`
  ret void
}

define void @f(ptr %p) {
  call void %p(ptr elementtype(i8) %p) ; error[call]: only an argument of an intrinsic or of inline assembly can have an `elementtype`
  ret void
}

define void @f(ptr %p) {
  call void %p() preallocated(i8) ; error[call]: only a call of `llvm.call.preallocated.arg` can be `preallocated`
  ret void
}

define void @f(ptr %p) {
  call void %p(<2147483648 x i32> poison) ; error[call]: a call cannot pass `<2147483648 x i32>`, whose alignment is above 4 GiB
  ret void
}

define void @f(ptr %p) {
  callbr void %p() to label %next [] ; error[call]: `callbr` can only call inline assembly
next:
  ret void
}

define void @f(ptr %p) {
  call void %p() [ "cfguardtarget"() ] ; error[call]: a `"cfguardtarget"` bundle takes one value
  ret void
}

define void @f(ptr %p) {
  call void %p() [ "preallocated"(token none) ] ; error[call]: a `"preallocated"` bundle takes the token of one `llvm.call.preallocated.setup`
  ret void
}

define void @f(ptr %p, i32 %i) {
  call void %p() [ "ptrauth"(i32 %i, i64 0) ] ; error[call]: a `"ptrauth"` bundle takes an `i32` constant and an `i64`, on an indirect call
  ret void
}

define void @f(ptr %p) {
  call void %p() [ "kcfi"(i64 0) ] ; error[call]: a `"kcfi"` bundle takes one `i32` constant
  ret void
}

define void @f(ptr %p) {
  call void %p() convergent [ "convergencectrl"(token none) ] ; error[call]: a `"convergencectrl"` bundle takes the token of one `llvm.experimental.convergence` call
  ret void
}

define void @f(ptr %p) {
  call ptr %p() [ "clang.arc.attachedcall"(ptr @f) ] ; error[call]: a `"clang.arc.attachedcall"` bundle takes one function of the Objective-C runtime, on a call that yields a pointer
  ret void
}

define void @f() {
  call void (...) asm "", ""() ; error[inline-asm]: inline assembly cannot be variadic
  ret void
}

define void @f() {
  callbr void asm unwind "", ""() to label %next [] ; error[inline-asm]: the assembly of a `callbr` cannot unwind
next:
  ret void
}

define void @f() {
  musttail call void asm "", ""() ; error[call]: a `musttail` call cannot be of inline assembly
  ret void
}

define void @f() {
  musttail call void (...) @f() ; error[call]: a `musttail` call must be variadic exactly if its caller is
  ret void
}

define void @f() {
  musttail call i8 @f() ; error[call]: a `musttail` call must have the result type of its caller
  ret void
}

define void @f() {
  musttail call void @f(i8 0) ; error[call]: a `musttail` call must have the parameter types of its caller
  ret void
}

define tailcc void @f(i8 inreg %a) {
  musttail call tailcc void @f(i8 inreg %a) ; error[call]: a `musttail` call with `tailcc` cannot have `inreg`, nor can its caller
  ret void
}

; LLVM: 16

define void @f(ptr %p) {
  call void %p(<32768 x i8> poison) ; error[call]: a call cannot pass `<32768 x i8>`, whose alignment is above 16 KiB
  ret void
}

; LLVM: 14

define void @f() {
  callbr void asm "", "X"(i8* blockaddress(@f, %next)) to label %next [label %next] ; error[call]: this `callbr` names `%next` twice
next:
  ret void
}

define void @f() {
  callbr void asm "", ""() to label %next [label %other] ; error[call]: this `callbr` does not pass the `blockaddress` of `%other`
other:
  unreachable
next:
  ret void
}

define i32 @f() {
  %r = callbr i32 asm "", "=r,X"(i8* blockaddress(@f, %other)) to label %next [label %other]
next:
  ret i32 0
other:
  ret i32 %r ; error[dominance]: `%r` does not dominate this use
}

; LLVM: 23

define void @f(ptr %p) {
  call void %p() denormal_fpenv(dynamic) ; error[call]: a call cannot have `denormal_fpenv`
  ret void
}

define ptr @f() {
  %r = musttail call ptr @f() ; error[call]: a `musttail` call must be followed by its `ret` without a `bitcast`
  %c = bitcast ptr %r to ptr
  ret ptr %c
}
