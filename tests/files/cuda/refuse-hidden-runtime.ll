; RUN: llwright patch-hostside --hostrawfile %s --devicellfile inputs/small.ll --hostpatchedfile -
; LLVM: none
; A static function would be called in place of the runtime's.

define internal void @kernelGo() {
  ret void
}

define void @tick() {
  call i32 @cudaLaunch(ptr @tick)
  ret void
}

declare i32 @cudaLaunch(ptr)
