; RUN: llwright fmt %s
; LLVM: 22


   ; indented, and far from any item

; about @g
@g   =   global i32 0      ; trailing @g
/* a block
     comment */ @h = global /* within */ i32 1 /* one */ /* two */

define i32 @f(i32 %x, ; within the header
              i32 %y) { ; after the brace
	; before the first instruction
	switch i32 %x, label %other [ i32 0, label %1 ; within a switch
	]

; <label>:1: ; preds = %0
; not indented
  ret i32 0   ; after ret
other: ; about the block
  ret i32 %y
  ; before the brace
} ; after the function
; the end
