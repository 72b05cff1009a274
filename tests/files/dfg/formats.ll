; Two graphs, with every kind of node, limit and edge, in the typed dialect of HPVM's own LLVM.
; RUN: llwright dfg %s
; RUN: llwright dfg %s --format json
; RUN: llwright dfg %s --format dot
; RUN: llwright dfg %s --format svg
; LLVM: none

%out = type <{ float* }>

define %out @fill(float* in out %data) {
  ret %out undef
}

define void @show(i8* in %data) {
  ret void
}

define %out @stage(float* inout %data, i32 %n) {
  %wide = zext i32 %n to i64
  %fill = call i8* @llvm.hpvm.createNode3D(i8* bitcast (%out (float*)* @fill to i8*), i64 %wide, i64 4, i64 undef)
  call void @llvm.hpvm.bind.input(i8* %fill, i32 0, i32 0, i1 false)
  call void @llvm.hpvm.bind.output(i8* %fill, i32 0, i32 0, i1 false)
  ret %out undef
}

define void @root(float* %data, i32 %n) {
  %show = call i8* @llvm.hpvm.createNode(i8* bitcast (void (i8*)* @show to i8*))
  %stage = call i8* @llvm.hpvm.createNode(i8* bitcast (%out (float*, i32)* @stage to i8*))
  %edge = call i8* @llvm.hpvm.createEdge(i8* %stage, i8* %show, i1 false, i32 0, i32 0, i1 true)
  call void @llvm.hpvm.bind.input(i8* %stage, i32 0, i32 0, i1 true)
  call void @llvm.hpvm.bind.input(i8* %stage, i32 1, i32 1, i1 true)
  ret void
}

define void @main() {
  %first = call i8* @llvm.hpvm.launch(i8* bitcast (void (float*, i32)* @root to i8*), i8* null, i1 true)
  %second = call i8* @llvm.hpvm.launch(i8* bitcast (void (i8*)* @show to i8*), i8* null, i1 false)
  ret void
}

declare i8* @llvm.hpvm.launch(i8*, i8*, i1)
declare i8* @llvm.hpvm.createNode(i8*)
declare i8* @llvm.hpvm.createNode3D(i8*, i64, i64, i64)
declare i8* @llvm.hpvm.createEdge(i8*, i8*, i1, i32, i32, i1)
declare void @llvm.hpvm.bind.input(i8*, i32, i32, i1)
declare void @llvm.hpvm.bind.output(i8*, i32, i32, i1)

!hpvm_hint_gpu = !{!0}
!0 = !{%out (float*)* @fill}
