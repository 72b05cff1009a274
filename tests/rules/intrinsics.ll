; LLVM: 22

define void @f() {
  call i32 @llvm.amdgcn.workitem.id.x(i64 0) ; error[intrinsic]: the intrinsic `@llvm.amdgcn.workitem.id.x` cannot have type `i32 (i64)`
  ret void
}

define void @f(<2 x i32> %v) {
  call <2 x i32> @llvm.aarch64.neon.smull(<2 x i32> %v, <2 x i32> %v) ; error[intrinsic]: the intrinsic `@llvm.aarch64.neon.smull` cannot have type `<2 x i32> (<2 x i32>, <2 x i32>)`
  ret void
}

define void @f(<2 x i32> %v) {
  call <2 x i32> @llvm.vector.interleave2(<2 x i32> %v, <2 x i32> %v) ; error[intrinsic]: the intrinsic `@llvm.vector.interleave2` cannot have type `<2 x i32> (<2 x i32>, <2 x i32>)`
  ret void
}

define void @f() {
  call void @llvm.nvvm.setmaxnreg.inc.sync.aligned.u32(i32 8) ; error[intrinsic]: argument 1 of `@llvm.nvvm.setmaxnreg.inc.sync.aligned.u32` must be from 24 to 256
  ret void
}

define void @f() {
  call void @llvm.nvvm.setmaxnreg.inc.sync.aligned.u32(i32 25) ; error[intrinsic]: `llvm.nvvm.setmaxnreg.inc.sync.aligned.u32` needs a multiple of 8 registers
  ret void
}

declare void @llvm.f(i8 immarg range(i8 -1, 2))
define void @f() {
  call void @llvm.f(i8 -2) ; error[intrinsic]: argument 1 of `@llvm.f` must be from -1 to 1
  ret void
}

define void @f(ptr %p) {
  call void @llvm.x86.tilestored64.internal(i16 0, i16 0, ptr %p, i64 0, x86_amx undef) ; error[intrinsic]: an `x86_amx` argument cannot be a constant
  ret void
}

define void @f() {
  call <2 x i32> @llvm.experimental.constrained.lround(<2 x float> poison, metadata !"fpexcept.strict") ; error[intrinsic]: `llvm.experimental.constrained.lround` needs numbers, not vectors
  ret void
}

define void @f() personality ptr null {
  invoke void @llvm.trap() to label %done unwind label %pad ; error[intrinsic]: the intrinsic `@llvm.trap` can only be the callee of a `call`
pad:
  landingpad i8 cleanup
  unreachable
done:
  ret void
}

define void @f(ptr %p) {
  call void @llvm.lifetime.start(ptr %p) ; error[intrinsic]: `llvm.lifetime.start` needs an `alloca`
  ret void
}

define void @f(float %x) {
  call i1 @llvm.is.fpclass(float %x, i32 1024) ; error[intrinsic]: `llvm.is.fpclass` needs a mask of 10 bits
  ret void
}

define void @f(ptr %p) {
  call void @llvm.prefetch(ptr %p, i32 0, i32 4, i32 0) ; error[intrinsic]: `llvm.prefetch` needs an access of 0 or 1, a locality from 0 to 3, and a cache of 0 or 1
  ret void
}

define void @f(ptr %p) {
  call void @llvm.stackprotector(ptr %p, ptr %p) ; error[intrinsic]: `llvm.stackprotector` needs an `alloca` as its slot
  ret void
}

define void @f(ptr %p) gc "statepoint-example" {
  call void @llvm.gcroot(ptr %p, ptr null) ; error[intrinsic]: `llvm.gcroot` needs an `alloca` and a constant
  ret void
}

define void @f() gc "statepoint-example" {
  %a = alloca i8
  call void @llvm.gcroot(ptr %a, ptr null) ; error[intrinsic]: `llvm.gcroot` needs a root that holds a pointer, or else metadata other than `null`
  ret void
}

define void @f(ptr %p) {
  call ptr @llvm.gcread(ptr %p, ptr %p) ; error[intrinsic]: `llvm.gcread` needs a function with a `gc`
  ret void
}

define void @f(ptr %p) {
  call ptr @llvm.localrecover(ptr %p, ptr %p, i32 0) ; error[intrinsic]: `llvm.localrecover` needs a function that is defined here
  ret void
}

define void @f(ptr %p) {
  call void @llvm.init.trampoline(ptr %p, ptr %p, ptr %p) ; error[intrinsic]: `llvm.init.trampoline` needs a function
  ret void
}

define void @f() {
  call i32 @llvm.eh.exceptioncode(token none) ; error[intrinsic]: `llvm.eh.exceptioncode` needs a `catchpad`
  ret void
}

define void @f(ptr %p) {
  call ptr @llvm.threadlocal.address(ptr %p) ; error[intrinsic]: `llvm.threadlocal.address` needs a `thread_local` global
  ret void
}

define void @f(ptr %p) {
  call ptr @llvm.invariant.start(i64 -2, ptr %p) ; error[intrinsic]: `llvm.invariant.start` needs a size that is not below -1
  ret void
}

define void @f() {
  call i8 @llvm.get.dynamic.area.offset() ; error[intrinsic]: `llvm.get.dynamic.area.offset` needs a result as wide as a pointer into the stack
  ret void
}

define void @f() {
  call ptr addrspace(1) @llvm.thread.pointer() ; error[intrinsic]: `llvm.thread.pointer` needs a result in the address space of globals
  ret void
}

define void @f() {
  call void @llvm.reloc.none(metadata !{}) ; error[intrinsic]: `llvm.reloc.none` needs a string
  ret void
}

define void @f(float %x) {
  call half @llvm.fptrunc.round(float %x, metadata !"round.dynamic") ; error[intrinsic]: `llvm.fptrunc.round` needs a fixed rounding mode, such as `!"round.upward"`
  ret void
}

define void @f(<2 x i32> %v) {
  call i32 @llvm.vector.reduce.fmax(<2 x i32> %v) ; error[intrinsic]: `llvm.vector.reduce.fmax` needs a vector of floating-point values
  ret void
}

define void @f() {
  call float @llvm.vector.reduce.add(<2 x float> poison) ; error[intrinsic]: `llvm.vector.reduce.add` needs a vector of integers
  ret void
}

define void @f(i32 %i) {
  call i32 @llvm.smul.fix(i32 %i, i32 %i, i32 32) ; error[intrinsic]: `llvm.smul.fix` needs a scale that its integers have room for
  ret void
}

define void @f(float %x) {
  call i1 @llvm.experimental.constrained.fcmp(float %x, float %x, metadata !"true", metadata !"fpexcept.strict") ; error[intrinsic]: `llvm.experimental.constrained.fcmp` needs a predicate, such as `!"ult"`
  ret void
}

define void @f(float %x) {
  call float @llvm.experimental.constrained.ceil(float %x, metadata !"strict") ; error[intrinsic]: `llvm.experimental.constrained.ceil` needs an exception behaviour, such as `!"fpexcept.strict"`
  ret void
}

define void @f(float %x) {
  call half @llvm.experimental.constrained.fpext(float %x, metadata !"fpexcept.strict") ; error[intrinsic]: `llvm.experimental.constrained.fpext` cannot turn `float` into `half`
  ret void
}

define void @f(i32 %i) {
  call i32 @llvm.ptrmask(i32 %i, i64 0) ; error[intrinsic]: `llvm.ptrmask` needs a pointer or a vector of pointers
  ret void
}

define void @f(ptr %p) {
  call ptr @llvm.ptrmask(ptr %p, <2 x i64> poison) ; error[intrinsic]: `llvm.ptrmask` needs one mask for each pointer
  ret void
}

define void @f(ptr %p, i32 %i) {
  call ptr @llvm.ptrmask(ptr %p, i32 %i) ; error[intrinsic]: `llvm.ptrmask` needs a mask as wide as the pointer's index
  ret void
}

define void @f(ptr %p) {
  call void @llvm.memset.element.unordered.atomic(ptr align 4 %p, i8 0, i32 3, i32 3) ; error[intrinsic]: `llvm.memset.element.unordered.atomic` needs an element size that is a power of two
  ret void
}

define void @f(ptr %p) {
  call void @llvm.memset.element.unordered.atomic(ptr %p, i8 0, i32 4, i32 4) ; error[intrinsic]: `llvm.memset.element.unordered.atomic` needs an `align` of at least the element size on its pointers
  ret void
}

define void @f(ptr %p, i1 %b) {
  call void @llvm.assume(i1 %b) [ "nonnull"(ptr %p) ] ; error[intrinsic]: an `llvm.assume` with an operand bundle must have the condition `true`
  ret void
}

define void @f(ptr %p) {
  call void @llvm.va_start(ptr %p) ; error[intrinsic]: `llvm.va_start` needs a variadic function
  ret void
}

define void @f() {
  br label %next
next:
  call void (...) @llvm.localescape() ; error[intrinsic]: `llvm.localescape` needs to be in the entry block
  ret void
}

define void @f() {
  call void (...) @llvm.localescape()
  call void (...) @llvm.localescape() ; error[intrinsic]: `llvm.localescape` needs to be called at most once in a function
  ret void
}

define void @f(i1 %b) personality ptr null {
  invoke void (i1, ...) @llvm.experimental.guard(i1 %b) [ "deopt"() ] to label %done unwind label %pad ; error[intrinsic]: `llvm.experimental.guard` needs to be called, not invoked
pad:
  landingpad i8 cleanup
  unreachable
done:
  ret void
}

define void @f() {
  call i8 (...) @llvm.experimental.deoptimize() [ "deopt"() ] ; error[intrinsic]: `llvm.experimental.deoptimize` needs a `ret` of its result after it
  ret void
}

define void @f() {
  call void @llvm.experimental.noalias.scope.decl(metadata !{}) ; error[intrinsic]: `llvm.experimental.noalias.scope.decl` needs a list of one scope
  ret void
}

define void @f(i32 %i) {
  call i32 @llvm.callbr.landingpad(i32 %i) ; error[intrinsic]: `llvm.callbr.landingpad` needs to open a block that only its `callbr` jumps to
  ret void
}

define void @f(ptr %p) {
  call ptr @llvm.preserve.array.access.index(ptr %p, i32 0, i32 0) ; error[intrinsic]: `llvm.preserve.array.access.index` needs an `elementtype` on its first argument
  ret void
}

define void @f() {
  %t = call token @llvm.experimental.convergence.anchor()
  call token @llvm.experimental.convergence.anchor() [ "convergencectrl"(token %t) ] ; error[intrinsic]: `llvm.experimental.convergence.anchor` needs to be without a `"convergencectrl"` bundle
  ret void
}

define void @f() {
  call token @llvm.experimental.convergence.entry() ; error[intrinsic]: `llvm.experimental.convergence.entry` needs to be in the entry block of a `convergent` function
  ret void
}

define void @f() {
  call token @llvm.experimental.convergence.loop() ; error[intrinsic]: `llvm.experimental.convergence.loop` needs a `"convergencectrl"` bundle
  ret void
}

define void @f() {
  %t = call token @llvm.experimental.convergence.anchor()
  call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %t) ] ; error[intrinsic]: this must be the first convergent call of its block
  ret void
}

define void @f(ptr %p) {
  %t = call token @llvm.experimental.convergence.anchor()
  call void %p() convergent ; error[intrinsic]: in a function with convergence tokens, a `convergent` call needs one
  ret void
}

define void @f() {
  call void @llvm.call.preallocated.teardown(token none) ; error[intrinsic]: `llvm.call.preallocated.teardown` needs the token of an `llvm.call.preallocated.setup`
  ret void
}

define void @f() {
  %t = call token @llvm.call.preallocated.setup(i32 1)
  call ptr @llvm.call.preallocated.arg(token %t, i32 0) ; error[intrinsic]: `llvm.call.preallocated.arg` needs a `preallocated` attribute on its call
  ret void
}

define void @f() {
  %t = call token @llvm.call.preallocated.setup(i32 1)
  call ptr @llvm.call.preallocated.arg(token %t, i32 1) preallocated(i8) ; error[intrinsic]: `llvm.call.preallocated.arg` needs a constant index below the constant count of its setup
  ret void
}

define void @f(ptr %p) gc "statepoint-example" {
  call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint(i64 0, i32 0, ptr %p, i32 0, i32 0, i32 0, i32 0) ; error[intrinsic]: `llvm.experimental.gc.statepoint` needs the type of its callee as an `elementtype`
  ret void
}

define void @f(ptr %p) gc "statepoint-example" {
  call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint(i64 0, i32 0, ptr elementtype(void (i8)) %p, i32 0, i32 0, i32 0, i32 0) ; error[intrinsic]: `llvm.experimental.gc.statepoint` needs the arguments that its callee takes
  ret void
}

define void @f(ptr %p) gc "statepoint-example" {
  call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint(i64 0, i32 0, ptr elementtype(void ()) %p, i32 0, i32 4, i32 0, i32 0) ; error[intrinsic]: `llvm.experimental.gc.statepoint` needs flags from 0 to 3
  ret void
}

define void @f(ptr %p, i32 %i) gc "statepoint-example" {
  call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint(i64 0, i32 0, ptr elementtype(void ()) %p, i32 0, i32 0, i32 %i, i32 0) ; error[intrinsic]: `llvm.experimental.gc.statepoint` needs constant counts after the arguments of its callee
  ret void
}

define void @f() gc "statepoint-example" {
  call i32 @llvm.experimental.gc.relocate(token poison, i32 0, i32 0) ; error[intrinsic]: `llvm.experimental.gc.relocate` needs a pointer as its result
  ret void
}

define void @f() gc "statepoint-example" {
  call i32 @llvm.experimental.gc.result(token none) ; error[intrinsic]: `llvm.experimental.gc.result` needs the token of a statepoint
  ret void
}

define void @f(ptr %p) gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint(i64 0, i32 0, ptr elementtype(i8 ()) %p, i32 0, i32 0, i32 0, i32 0)
  call i32 @llvm.experimental.gc.result(token %t) ; error[intrinsic]: `llvm.experimental.gc.result` needs the result type of the statepoint's callee
  ret void
}

define void @f(ptr %p) gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint(i64 0, i32 0, ptr elementtype(void ()) %p, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr %p) ]
  call ptr @llvm.experimental.gc.relocate(token %t, i32 0, i32 1) ; error[intrinsic]: `llvm.experimental.gc.relocate` needs the indices of two live values
  ret void
}

define void @f(ptr %p) gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint(i64 0, i32 0, ptr elementtype(void ()) %p, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr %p) ]
  call ptr addrspace(1) @llvm.experimental.gc.relocate(token %t, i32 0, i32 0) ; error[intrinsic]: `llvm.experimental.gc.relocate` needs a result in the address space of the relocated pointer
  ret void
}

define void @f(ptr %p) {
  call void @llvm.aarch64.prefetch(ptr %p, i32 0, i32 4, i32 0, i32 0) ; error[intrinsic]: `llvm.aarch64.prefetch` needs a cache level from 0 to 3, and 0 or 1 for its other numbers
  ret void
}

define void @f(ptr %p) {
  call void @llvm.aarch64.range.prefetch(ptr %p, i32 2, i32 0, i64 0) ; error[intrinsic]: `llvm.aarch64.range.prefetch` needs an access and a policy of 0 or 1
  ret void
}

define void @f(i32 %i) {
  call i32 @llvm.amdgcn.set.inactive.chain.arg(i32 %i, i32 %i) ; error[intrinsic]: `llvm.amdgcn.set.inactive.chain.arg` needs to be in a chain function
  ret void
}

define amdgpu_cs_chain void @f(i32 inreg %i) {
  call i32 @llvm.amdgcn.set.inactive.chain.arg(i32 0, i32 %i) ; error[intrinsic]: `llvm.amdgcn.set.inactive.chain.arg` needs a parameter that is not `inreg` for the inactive lanes
  ret void
}

define void @f(ptr %p) {
  call void (ptr, i32, i32, i32, i32, ...) @llvm.amdgcn.cs.chain(ptr %p, i32 0, i32 inreg 0, i32 0, i32 0) ; error[intrinsic]: `llvm.amdgcn.cs.chain` needs to be in a shader that can end in a chain
  unreachable
next:
  ret void
}

define amdgpu_cs void @f() {
  call void (ptr, i32, i32, i32, i32, ...) @llvm.amdgcn.cs.chain(ptr null, i32 0, i32 0, i32 0, i32 0) ; error[intrinsic]: `llvm.amdgcn.cs.chain` needs `inreg` on its scalar arguments, and not on its vector arguments
  unreachable
}

define amdgpu_cs void @f() {
  call void (ptr, i32, i32, i32, i32, ...) @llvm.amdgcn.cs.chain(ptr null, i32 0, i32 inreg 0, i32 0, i32 0) ; error[intrinsic]: `llvm.amdgcn.cs.chain` needs an `unreachable` after it
  ret void
}

define void @f() {
  call <4 x float> @llvm.amdgcn.mfma.scale.f32.16x16x128.f8f6f4(<8 x i32> poison, <8 x i32> poison, <4 x float> poison, i32 5, i32 0, i32 0, i32 0, i32 0, i32 0) ; error[intrinsic]: `llvm.amdgcn.mfma.scale.f32.16x16x128.f8f6f4` needs formats from 0 to 4
  ret void
}

define void @f() {
  call <4 x float> @llvm.amdgcn.mfma.scale.f32.16x16x128.f8f6f4(<8 x i32> poison, <4 x i32> poison, <4 x float> poison, i32 0, i32 2, i32 0, i32 0, i32 0, i32 0) ; error[intrinsic]: `llvm.amdgcn.mfma.scale.f32.16x16x128.f8f6f4` needs vectors of 4, 6 or 8 `i32` that have room for their formats
  ret void
}

define void @f() {
  call <8 x float> @llvm.amdgcn.wmma.f32.16x16x128.f8f6f4(i32 0, <8 x i32> poison, i32 4, <8 x i32> poison, i16 0, <8 x float> poison) ; error[intrinsic]: `llvm.amdgcn.wmma.f32.16x16x128.f8f6f4` needs vectors of 8, 12 or 16 `i32` that have room for their formats
  ret void
}

define void @f(i32 %i) {
  call <2 x i32> @llvm.get.active.lane.mask(i32 %i, i32 %i) ; error[intrinsic]: `llvm.get.active.lane.mask` needs a vector of `i1` as its result
  ret void
}

define void @f(float %x) {
  call <2 x i32> @llvm.lround(float %x) ; error[intrinsic]: `llvm.lround` needs as many results as values
  ret void
}

define void @f(i32 %i) {
  call i1 @llvm.scmp(i32 %i, i32 %i) ; error[intrinsic]: `llvm.scmp` needs a result of at least 2 bits for each value
  ret void
}

define void @f() {
  call <2 x i1> @llvm.stepvector() ; error[intrinsic]: `llvm.stepvector` needs a vector of integers of at least 8 bits
  ret void
}

define void @f(i32 %i) {
  call i32 @llvm.experimental.get.vector.length(i32 %i, i32 0, i1 false) ; error[intrinsic]: `llvm.experimental.get.vector.length` needs a positive factor
  ret void
}

define void @f(<2 x i32> %v) {
  call <2 x i32> @llvm.vector.splice.left(<2 x i32> %v, <2 x i32> %v, i32 2) ; error[intrinsic]: `llvm.vector.splice.left` needs an index within the vector
  ret void
}

define void @f(<2 x i32> %v) {
  call <2 x i32> @llvm.vector.partial.reduce.add(<2 x i32> %v, <3 x i32> poison) ; error[intrinsic]: `llvm.vector.partial.reduce.add` needs an input whose length is a multiple of the result's
  ret void
}

define void @f(<2 x i32> %v) {
  call <2 x i1> @llvm.experimental.vector.match(<2 x i32> %v, <2 x i8> poison, <2 x i1> poison) ; error[intrinsic]: `llvm.experimental.vector.match` needs two vectors of one type of integer, the second of a fixed length
  ret void
}

define void @f(<2 x i32> %v) {
  call <1 x i8> @llvm.vector.extract(<2 x i32> %v, i64 0) ; error[intrinsic]: `llvm.vector.extract` needs vectors of one element type
  ret void
}

define void @f() {
  call <2 x i32> @llvm.vector.extract(<4 x i32> poison, i64 1) ; error[intrinsic]: `llvm.vector.extract` needs an index within the vector that is a multiple of the part's length
  ret void
}

define void @f(<2 x i32> %v) {
  call <1 x i8> @llvm.matrix.multiply(<2 x i32> %v, <2 x i32> %v, i32 1, i32 2, i32 1) ; error[intrinsic]: `llvm.matrix.multiply` needs matrices of one type of number
  ret void
}

define void @f(<2 x i32> %v) {
  call <2 x i32> @llvm.matrix.transpose(<2 x i32> %v, i32 2, i32 2) ; error[intrinsic]: `llvm.matrix.transpose` needs a vector with an element for each row and column
  ret void
}

define void @f(<2 x i32> %v) {
  call <1 x i32> @llvm.matrix.multiply(<2 x i32> %v, <2 x i32> %v, i32 1, i32 3, i32 1) ; error[intrinsic]: `llvm.matrix.multiply` needs operands with an element for each of their rows and columns
  ret void
}

define void @f(ptr %p) {
  call <2 x i32> @llvm.matrix.column.major.load(ptr %p, i64 1, i1 false, i32 2, i32 1) ; error[intrinsic]: `llvm.matrix.column.major.load` needs a stride of at least one column
  ret void
}

; LLVM: 19

define void @f(ptr %p, <2 x i32> %v) {
  call void @llvm.masked.store(<2 x i32> %v, ptr %p, i32 3, <2 x i1> poison) ; error[intrinsic]: `llvm.masked.store` needs an alignment that is a power of two
  ret void
}

define void @f(<2 x i32> %v) {
  call void @llvm.masked.scatter(<2 x i32> %v, <2 x ptr> poison, i32 3, <2 x i1> poison) ; error[intrinsic]: `llvm.masked.scatter` needs an alignment that is 0 or a power of two
  ret void
}

define void @f(<2 x i32> %v) {
  call <2 x i32> @llvm.vector.splice(<2 x i32> %v, <2 x i32> %v, i32 -3) ; error[intrinsic]: `llvm.vector.splice` needs an index within the vector
  ret void
}

; LLVM: 14

declare void @llvm.va_end(i32*)
define void @f() {
  call void @llvm.va_end(i32* null) ; error[intrinsic]: the intrinsic `@llvm.va_end` cannot have type `void (i32*)`
  ret void
}

declare void @llvm.memcpy.inline.p0i8.p0i8.i32(i8*, i8*, i32, i1)
define void @f(i32 %i) {
  call void @llvm.memcpy.inline.p0i8.p0i8.i32(i8* null, i8* null, i32 %i, i1 false) ; error[intrinsic]: argument 3 of `@llvm.memcpy.inline.p0i8.p0i8.i32` must be a literal number
  ret void
}

; LLVM: 23

define void @f() {
  call ptr @llvm.coro.begin(token none, ptr null) ; error[intrinsic]: `llvm.coro.begin` needs the token of an `llvm.coro.id`
  ret void
}

define void @f(ptr %p) {
  call token @llvm.coro.id(i32 0, ptr %p, ptr null, ptr null) ; error[intrinsic]: `llvm.coro.id` needs an `alloca` or `null` as its promise
  ret void
}

define void @f(ptr %p) {
  call token @llvm.coro.id(i32 0, ptr null, ptr %p, ptr null) ; error[intrinsic]: `llvm.coro.id` needs a function, which may be `null` until the coroutine is split
  ret void
}

define void @f(i32 %i) {
  call token @llvm.coro.id(i32 %i, ptr null, ptr null, ptr null) ; error[intrinsic]: `llvm.coro.id` needs a constant alignment
  ret void
}

define void @f(ptr %p) {
  call void @llvm.assume(i1 true) ["align"(ptr %p, i128 4)] ; error[intrinsic]: `"align"` with these operands is not an attribute that `llvm.assume` can promise
  ret void
}

define void @f(i32 %i) {
  call void @llvm.assume(i1 true) ["nonnull"(i32 %i)] ; error[intrinsic]: `"nonnull"` with these operands is not an attribute that `llvm.assume` can promise
  ret void
}

define void @f() {
  call void @llvm.write_volatile_register.i32(metadata !{}, i32 0) ; error[intrinsic]: `llvm.write_volatile_register` needs a node with the name of a register
  ret void
}

define void @f() {
  call ptr addrspace(1) @llvm.sponentry.p1() ; error[intrinsic]: `llvm.sponentry` needs a result in the address space of the stack
  ret void
}

define void @f() {
  call ptr @llvm.structured.alloca.p0() ; error[intrinsic]: `llvm.structured.alloca` needs an `elementtype` on its result
  ret void
}

define void @f(ptr %p) {
  call ptr(ptr,...) @llvm.structured.gep.p0(ptr %p) ; error[intrinsic]: `llvm.structured.gep` needs an `elementtype` on its first argument
  ret void
}

define void @f() {
  call float @llvm.convert.from.arbitrary.fp.f32.i8(i8 0, metadata !"x") ; error[intrinsic]: `llvm.convert.from.arbitrary.fp` needs a format, such as `!"Float8E5M2"`
  ret void
}

define void @f() {
  call float @llvm.convert.from.arbitrary.fp.f32.i8(i8 0, metadata !"Float4E2M1FN") ; error[intrinsic]: `llvm.convert.from.arbitrary.fp` needs an integer as wide as its format for each number
  ret void
}

define void @f(ptr %p) {
  call void @llvm.amdgcn.load.to.lds.p0(ptr %p, ptr addrspace(3) null, i32 3, i32 0, i32 0) ; error[intrinsic]: `llvm.amdgcn.load.to.lds` needs a size of 1, 2, 4, 12 or 16 bytes
  ret void
}
