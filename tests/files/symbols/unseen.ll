; A name can neither end the line, nor command a terminal, nor turn the text around.
; RUN: llwright symbols %s
; LLVM: none
@"a\0Ab\1B[2J\E2\80\AEc" = global i8 0
