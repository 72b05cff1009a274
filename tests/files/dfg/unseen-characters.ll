; A name must not steer the terminal with a C1 control, nor turn the text round.
; RUN: llwright dfg %s
; LLVM: none

define void @"leaf\C2\9B31m\E2\80\AE"() {
  ret void
}

define void @root() {
  call ptr @llvm.hpvm.createNode(ptr @"leaf\C2\9B31m\E2\80\AE")
  ret void
}

define void @main() {
  call ptr @llvm.hpvm.launch(ptr @root, ptr null, i1 false)
  ret void
}

declare ptr @llvm.hpvm.createNode(ptr)
declare ptr @llvm.hpvm.launch(ptr, ptr, i1)
