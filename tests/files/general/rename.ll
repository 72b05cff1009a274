; RUN: llwright opt -p 'rename<from=(a|b)_(a|b);to=${2}_$1>' %s
; RUN: llwright opt -p 'rename<from="(?<all>.*)";to="<$all> $$">' %s
; RUN: llwright opt -p 'rename<from=a;to=x>' %s
; LLVM: 22
; RUN: llwright opt -p 'rename<from=._.;to=same>' %s
; RUN: llwright opt -p 'rename<from=a_b;to=llvm.a>' %s
; RUN: llwright opt -p 'rename<from=(a)_b;to=$1_x>' %s
; RUN: llwright opt -p 'rename<from=a)(b;to=x>' %s

$a_b = comdat any

@a_b = global ptr @b_a, comdat, section "a_b"
@b_a = global ptr @0
@0 = global ptr @a_b

declare void @llvm.trap()
