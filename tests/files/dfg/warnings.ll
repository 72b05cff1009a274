; Each kind of warning. Grids that may be equal at run time, and a leaf's own calls, get none.
; RUN: llwright dfg %s --message-format short
; RUN: llwright dfg %s --format json 2>/dev/null | sed -n '/"warnings"/,/"graphs"/p'
; LLVM: none

define { i64 } @step(i64 %x) {
  %me = call ptr @llvm.hpvm.getNode()
  ret { i64 } undef
}

define { i64 } @root(i64 %n) {
  call void @__hpvm__hint(i32 0)
  call void @__hpvm__hint(i32 6)
  %me = call ptr @llvm.hpvm.getNode()
  %a = call ptr @llvm.hpvm.createNode1D(ptr @step, i64 %n)
  %b = call ptr @llvm.hpvm.createNode1D(ptr @step, i64 4)
  %c = call ptr @llvm.hpvm.createNode1D(ptr @step, i64 5)
  %d = call ptr @llvm.hpvm.createNode(ptr @step)
  %e = call ptr @llvm.hpvm.createNode1D(ptr @step, i64 6)
  call ptr @llvm.hpvm.createEdge(ptr %a, ptr %b, i1 false, i32 0, i32 0, i1 false)
  call ptr @llvm.hpvm.createEdge(ptr %b, ptr %c, i1 false, i32 0, i32 0, i1 false)
  call ptr @llvm.hpvm.createEdge(ptr %c, ptr %d, i1 false, i32 0, i32 0, i1 false)
  call ptr @llvm.hpvm.createEdge(ptr %c, ptr %e, i1 true, i32 0, i32 0, i1 false)
  ret { i64 } undef
}

define void @main() {
  call ptr @llvm.hpvm.launch(ptr @root, ptr null, i1 false)
  ret void
}

declare void @__hpvm__hint(i32)
