; RUN: llwright patch-hostside --hostrawfile %s --devicellfile inputs/unpassable.ll --hostpatchedfile - 2>&1 | sed -n 1,11p
; RUN: llwright patch-hostside --hostrawfile %s --devicellfile inputs/unpassable.ll --hostpatchedfile - --message-format short
; LLVM: none
; Every kernel that is missing, and every parameter that cannot be passed.

@numbers = external constant ptr
@pointers = external constant ptr
@sizes = external constant ptr
@declared = external constant ptr
@_Z21__device_stub__absentv = external constant ptr

define void @main() {
  call i32 @cudaLaunch(ptr @numbers)
  call i32 @cudaLaunch(ptr @pointers)
  call i32 @cudaLaunch(ptr @sizes)
  call i32 @cudaLaunch(ptr @declared)
  call i32 @cudaLaunch(ptr @_Z21__device_stub__absentv)
  ret void
}

declare i32 @cudaLaunch(ptr)
