; LLVM: 22

define void @f(i1 %b) {
  select i1 %b, token none, token none ; error[operation]: `select` cannot choose a token
  ret void
}

define void @f(i32 %i) {
  select <2 x i1> zeroinitializer, i32 %i, i32 %i ; error[operation]: a condition of type `<2 x i1>` needs vectors of that length, not `i32`
  ret void
}

define void @f(i32 %i) {
  trunc i32 %i to i64 ; error[operation]: cannot `trunc` `i32` to `i64`
  ret void
}

define void @f(float %x) {
  fptrunc float %x to double ; error[operation]: cannot `fptrunc` `float` to `double`
  ret void
}

define void @f(float %x) {
  fpext float %x to half ; error[operation]: cannot `fpext` `float` to `half`
  ret void
}

define void @f(i32 %i) {
  fptosi i32 %i to i32 ; error[operation]: cannot `fptosi` `i32` to `i32`
  ret void
}

define void @f(float %x) {
  sitofp float %x to float ; error[operation]: cannot `sitofp` `float` to `float`
  ret void
}

define void @f(i32 %i) {
  ptrtoint i32 %i to i32 ; error[operation]: cannot `ptrtoint` `i32` to `i32`
  ret void
}

define void @f(ptr %p) {
  ptrtoaddr ptr %p to i8 ; error[operation]: cannot `ptrtoaddr` `ptr` to `i8`
  ret void
}

define void @f(ptr %p) {
  inttoptr ptr %p to ptr ; error[operation]: cannot `inttoptr` `ptr` to `ptr`
  ret void
}

define void @f(ptr %p) {
  addrspacecast ptr %p to ptr ; error[operation]: cannot `addrspacecast` `ptr` to `ptr`
  ret void
}

define void @f(<2 x i32> %v) {
  zext <2 x i32> %v to <4 x i64> ; error[operation]: cannot `zext` `<2 x i32>` to `<4 x i64>`
  ret void
}

define void @f(ptr %p) {
  bitcast ptr %p to ptr addrspace(1) ; error[operation]: cannot `bitcast` `ptr` to `ptr addrspace(1)`
  ret void
}

define void @f(ptr %p) {
  bitcast ptr %p to <2 x ptr> ; error[operation]: cannot `bitcast` `ptr` to `<2 x ptr>`
  ret void
}

define void @f(ptr %p) {
  bitcast ptr %p to i64 ; error[operation]: cannot `bitcast` `ptr` to `i64`
  ret void
}

define void @f(i32 %i) {
  bitcast i32 %i to i64 ; error[operation]: cannot `bitcast` `i32` to `i64`
  ret void
}

define void @f() {
  bitcast { i32 } poison to i32 ; error[operation]: cannot `bitcast` `{ i32 }` to `i32`
  ret void
}

define void @f(float %x, <2 x i32> %v) {
  extractelement <2 x i32> %v, float %x ; error[operation]: `extractelement` takes an integer as its index, not `float`
  ret void
}

define void @f(<2 x i32> %v) {
  shufflevector <2 x i32> %v, <2 x i32> %v, <2 x i64> zeroinitializer ; error[operation]: `shufflevector` takes a vector of `i32` as its mask, not `<2 x i64>`
  ret void
}

define void @f(<2 x i32> %v) {
  shufflevector <2 x i32> %v, <2 x i32> %v, <vscale x 2 x i32> zeroinitializer ; error[operation]: the mask of `shufflevector` must be scalable exactly if the vectors are
  ret void
}

%t = type opaque
define void @f(ptr %p) {
  getelementptr %t, ptr %p, i32 1 ; error[type]: cannot step over `%t`, which has no size
  ret void
}

define void @f(ptr %p) {
  getelementptr { <vscale x 1 x i8> }, ptr %p, i32 1 ; error[operation]: `getelementptr` cannot step into `{ <vscale x 1 x i8> }`, whose fields have no fixed offsets
  ret void
}

define void @f(ptr %p) {
  getelementptr { i8 }, ptr %p, i32 0, <vscale x 1 x i32> zeroinitializer ; error[operation]: a scalable vector cannot choose a field of `{ i8 }`
  ret void
}

define void @f(ptr %p) {
  load atomic { i8 }, ptr %p acquire, align 1 ; error[memory]: an atomic `load` takes an integer, a pointer or a floating-point value, not `{ i8 }`
  ret void
}

define void @f(ptr %p, i32 %i) {
  atomicrmw fadd ptr %p, i32 %i acquire ; error[memory]: an atomic `fadd` takes a floating-point value, not `i32`
  ret void
}

define void @f(ptr %p, i32 %i) {
  cmpxchg ptr %p, i32 %i, i8 0 acquire acquire ; error[memory]: `cmpxchg` expects `i32` but would store `i8`
  ret void
}

define void @f(i32 %i) {
  load i8, i32 %i ; error[memory]: the address of a `load` must be a pointer, not `i32`
  ret void
}

target triple = "amdgcn-amd-amdhsa"
define void @f() {
  alloca i8 ; error[memory]: on an AMD GPU, an `alloca` must be in address space 5
  ret void
}

; LLVM: 16

define void @f() {
  alloca { <vscale x 1 x i8> } ; error[release]: a struct of scalable vectors in memory needs LLVM 17 to 23
  ret void
}

; LLVM: 23

define void @f(ptr %p) {
  getelementptr <8 x i1>, ptr %p, i32 0, i32 1 ; error[operation]: `getelementptr` cannot address a vector's element of type `i1`, which is not whole bytes
  ret void
}
