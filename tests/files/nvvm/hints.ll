; What only steers a compiler or a linker goes, and local names are respelled.
; RUN: llwright retarget --to nvvm %s
; LLVM: 7
; PTX: _$_str
; PTX: stackrestore
; PTX: brkpt
; PTX: %globaltimer
target triple = "nvptx64-nvidia-cuda"

$inline = comdat any

@.str = private constant [3 x i8] c"hi\00", section ".rodata"
@"_$_str" = internal global i32 0
@"1 a" = internal global i32 0
@tile = internal addrspace(3) global [4 x i32] zeroinitializer
@llvm.global_ctors = appending global [0 x { i32, ptr, ptr }] zeroinitializer

@near = internal alias void (ptr), ptr @nearer
@nearer = private alias void (ptr), ptr @inline
@other_name = alias void (ptr, i64), ptr @stack

define linkonce_odr void @inline(ptr writeonly %p) #0 section ".text.hot" comdat align 2 personality ptr @personality {
  store volatile ptr @.str, ptr %p
  ret void
}

define void @stack(ptr %out, i64 %size) {
  %mark = call ptr @llvm.stacksave.p0()
  %buffer = alloca i8, i64 %size
  call void @near(ptr %buffer) #1
  call void @llvm.stackrestore.p0(ptr %mark)
  call void @llvm.prefetch.p0(ptr %out, i32 0, i32 3, i32 1)
  call void @llvm.debugtrap()
  %room = call i64 @llvm.objectsize.i64.p0(ptr %out, i1 false, i1 true, i1 false)
  %cycles = call i64 @llvm.readcyclecounter()
  %time = call i64 @llvm.readsteadycounter()
  store i64 %room, ptr %out
  ret void
}

declare i32 @personality(...)
declare extern_weak void @"never.called"(fp128)

attributes #0 = { nounwind nobuiltin ssp uwtable "denormal-fp-math-f32"="preserve-sign" "target-features"="+ptx78" }
attributes #1 = { builtin }
