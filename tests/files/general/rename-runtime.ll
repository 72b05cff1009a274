; RUN: llwright opt -p 'rename<from=objc_(.*);to=my_$1>' --message-format short %s
; RUN: llwright retarget --to 20 --message-format short %s
; LLVM: none
; RUN: llwright opt -p 'rename<from=f;to=g>' %s
; LLVM: 22
define ptr @f() {
  %r = call ptr @f() [ "clang.arc.attachedcall"(ptr @objc_claimAutoreleasedReturnValue) ]
  ret ptr %r
}

declare ptr @objc_claimAutoreleasedReturnValue(ptr)
