; RUN: llwright opt -p 'set-function<name=*;remove=noinline;remove=tag;add=memory(read);add=flag=;linkage=private;cc=coldcc>' %s
; RUN: llwright opt -p 'set-function<name=declared;name=defined;linkage=extern_weak;cc=ccc>' %s
; RUN: llwright opt -p 'set-function<name=nothing;add=cold>' %s
; LLVM: 22
; RUN: llwright opt --llvm 15 -p 'set-function<name=defined;add=memory(none)>' %s
; RUN: llwright opt -p 'set-function<name=defined;add=alwaysinline>' %s
; RUN: llwright opt -p 'set-function<name=defined;add=nounwnd>' %s
; RUN: llwright opt -p 'set-function<name=defined;add=nonnull>' %s
; RUN: llwright opt -p 'set-function<name=defined>' %s
; RUN: echo 'deplibs = [] declare void @f()' | llwright opt -p 'set-function<name=f;add=memory(none)>'

; Function Attrs: noinline nounwind
define hidden void @defined() #0 {
  call fastcc void @declared() #0
  call void @llvm.trap()
  ret void
}

declare fastcc void @declared()

declare void @llvm.trap()

attributes #0 = { noinline nounwind "tag"="1" }
