; RUN: llwright patch-hostside --hostrawfile %s --devicellfile inputs/small.ll --hostpatchedfile -
; LLVM: 15 22
; HIP on AArch64: the configuration stack, a handle that is a variable, and one chosen at run time.

@step = constant ptr @__device_stub__step

define void @__device_stub__step(ptr %grid, ptr %block, ptr %shared, ptr %stream, ptr %arguments) {
  %popped = call i32 @__hipPopCallConfiguration(ptr %grid, ptr %block, ptr %shared, ptr %stream)
  %status = call i32 @hipLaunchKernel(ptr @step, [2 x i64] zeroinitializer, [2 x i64] zeroinitializer, ptr %arguments, i64 0, ptr null)
  ret void
}

define i32 @any(ptr %handle, [2 x i64] %size, ptr %arguments) {
  %pushed = call i32 @__hipPushCallConfiguration([2 x i64] %size, [2 x i64] %size, i64 0, ptr null)
  %status = call i32 @hipLaunchKernel_spt(ptr %handle, [2 x i64] %size, [2 x i64] %size, ptr %arguments, i64 0, ptr null)
  ret i32 %status
}

declare i32 @__hipPushCallConfiguration([2 x i64], [2 x i64], i64, ptr)
declare i32 @__hipPopCallConfiguration(ptr, ptr, ptr, ptr)
declare i32 @hipLaunchKernel(ptr, [2 x i64], [2 x i64], ptr, i64, ptr)
declare i32 @hipLaunchKernel_spt(ptr, [2 x i64], [2 x i64], ptr, i64, ptr)
