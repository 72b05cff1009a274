; RUN: llwright patch-hostside --hostrawfile %s --devicellfile inputs/host.ll --hostpatchedfile -
; LLVM: none
; The device module in the place of the host module.

target triple = "nvptx64-nvidia-cuda"
