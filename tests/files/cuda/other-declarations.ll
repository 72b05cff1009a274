; RUN: llwright patch-hostside --hostrawfile %s --devicellfile inputs/small.ll --hostpatchedfile -
; LLVM: 5 14
; The program declares the functions in its own way, and has a name that llwright would choose.

%stream = type opaque

@llwright.device_text = global i8 0

define void @tick() {
  call void bitcast (i32 ()* @cudaLaunchKernel to void (void ()*, i64, i32, i64, i32, i8**, i32, %stream*)*)(void ()* @tick, i64 1, i32 1, i64 1, i32 1, i8** null, i32 0, %stream* null)
  ret void
}

declare i32 @cudaLaunchKernel()
declare i32 @cudaConfigureCall(i64, i32, i64, i32, i64, %stream*)
declare i32 @kernelGo(...)
