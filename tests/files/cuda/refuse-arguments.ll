; RUN: llwright patch-hostside --hostrawfile %s --devicellfile inputs/small.ll --hostpatchedfile - --message-format short
; LLVM: none
; Stubs from another version of the source, and a launch whose arguments are set up elsewhere.

define void @tick(ptr %n) {
  call i32 @cudaSetupArgument(ptr %n, i64 4, i64 0)
  call i32 @cudaLaunch(ptr @tick)
  ret void
}

define void @step(ptr %n) {
entry:
  br label %set_up

launch:
  call i32 @cudaLaunch(ptr @step)
  ret void

set_up:
  call i32 @cudaSetupArgument(ptr %n, i64 8, i64 0)
  br label %launch
}

define void @by_hand() {
  call i32 @cudaLaunch(ptr @step)
  ret void
}

declare i32 @cudaSetupArgument(ptr, i64, i64)
declare i32 @cudaLaunch(ptr)
