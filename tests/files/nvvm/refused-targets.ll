; RUN: llwright retarget --to nvvm %s
; RUN: llwright opt -p 'set-target<triple=nvptx-nvidia-cuda>,retarget<to=nvvm>' %s
; RUN: echo 'target datalayout = "e-p3:32:32"' | llwright retarget --to nvvm -
; RUN: echo 'target datalayout = "E"' | llwright retarget --to nvvm -
; RUN: llwright retarget --to ptx %s
target triple = "x86_64-unknown-linux-gnu"
