; LLVM: 22

@a = alias i8, ptr null ; error[alias]: the target of an alias must be a global or a constant expression

@g = global i8 0
@a = available_externally alias i8, ptr @g ; error[alias]: an alias cannot stand for `@g`, which is not `available_externally` too

@g = global i8 0
@w = weak alias i8, ptr @g
@a = alias i8, ptr @w ; error[alias]: an alias cannot stand for `@w`, which is an alias that the linker may replace

declare ptr @r()
@i = ifunc void (), ptr @r ; error[alias]: the resolver of `@i` must be defined here

define ptr @r() { ret ptr null }
@i = ifunc void (), ptr @r, !prof !{} ; error[metadata]: `!prof` needs a function or a variable

@g = extern_weak global i8
define extern_weak void @f() { ret void } ; error[global]: a function with a body cannot be `extern_weak`

define common void @f() { ret void } ; error[global]: a function with a body cannot be `common`

@llvm.used = global [1 x ptr] [ptr @g] ; error[global]: `@llvm.used` must be `appending`
@g = global i8 0

@llvm.used = appending global [1 x i8] [i8 1] ; error[global]: `@llvm.used` must hold pointers, not `i8`

@llvm.used = appending global [0 x ptr] [] ; error[global]: `@llvm.used` must list at least one global

@llvm.used = external global [0 x ptr]
@g = global ptr @llvm.used ; error[intrinsic]: `@llvm.used` is for the linker, and cannot be used

target triple = "x86_64-pc-windows-msvc"
$g = comdat any
@g = private global i8 0, comdat ; error[global]: `@g` has the name of a comdat, so it cannot be `private`

^0 = module: (path: "a", hash: (0, 0, 0, 0, 0))
^1 = gv: (name: "missing") ; error[global]: the module has no `@missing` to summarise

declare void @f() personality ptr null ; error[global]: only a function with a body can have a `personality`

declare void @f() builtin ; error[global]: only a call can be `builtin`

declare void @f() jumptable ; error[global]: a `jumptable` function must be `unnamed_addr`

declare void @f(ptr elementtype(i8)) ; error[global]: only an argument of a call can have an `elementtype`

declare i8 @f(ptr sret(i8)) ; error[global]: a function with an `sret` parameter must return `void`

declare amdgpu_kernel void @f(ptr byval(i8)) ; error[global]: a parameter of a function with `amdgpu_kernel` cannot be `byval`

target datalayout = "A5"
declare amdgpu_kernel void @f(ptr addrspace(5) byref(i8)) ; error[global]: a `byref` parameter of a function with `amdgpu_kernel` cannot point into the stack

declare x86_intrcc void @f(ptr) ; error[global]: the first parameter of a function with `x86_intrcc` must be `byval`

declare amdgpu_gfx_whole_wave void @f(i8) ; error[global]: the first parameter of a function with `amdgpu_gfx_whole_wave` must be an `i1`

define ptr @r() { ret ptr null }
@i = available_externally ifunc void (), ptr @r ; error[global]: an ifunc cannot be `available_externally`

declare void @f() "aarch64_zt0_undef" ; error[global]: only a call can be `"aarch64_zt0_undef"`

declare ptr @zeroing()
declare ptr @f() "alloc-variant-zeroed"="zeroing" ; error[global]: `@zeroing` must have the type and the `"alloc-family"` of `@f`, and be `zeroed`

; LLVM: 14

define i8* @r() { ret i8* null }
@i = ifunc void (), i8* ()* @r ; error[alias]: the resolver of `@i` must return a pointer to the type of the ifunc

; LLVM: 23

declare void @f(ptr, ...) "modular-format"="printf,1,2,,b" ; error[global]: `"modular-format"` needs a parameter as its format string, and two names

declare void @f(ptr, ...) "modular-format"="printf,1,3,a,b" ; error[global]: `"modular-format"` names `3` as its first argument, which is not a parameter

declare ptr @a() "alloc-variant-zeroed"="z" ; error[global]: `@z` must have the calling convention of `@a`
declare fastcc ptr @z() allockind("alloc,zeroed")

target datalayout = "p:16:16"
@g = external global [65536 x i8] ; error[global]: `@g` is too large for addresses of 16 bits

@llvm.global_ctors = appending global [1 x {i32,ptr,ptr}] [{i32,ptr,ptr}{i32 1, ptr ptrauth(ptr @f, i32 0), ptr null}] declare void @f() ; error[global]: the functions of `@llvm.global_ctors` cannot be signed one by one

declare void @llvm.ctpop.i8(i8) ; error[intrinsic]: the intrinsic `@llvm.ctpop.i8` cannot have type `void (i8)`
