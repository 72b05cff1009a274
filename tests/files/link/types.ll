; RUN: llwright link %s inputs/types.ll
; LLVM: 14

%list = type { %item* }
%item = type { %list*, i8 }
%handle = type opaque
%differs = type { i32 }
%holder = type { %differs* }
%width = type { i32 }
%unused = type { i1 }
%0 = type { i16 }

@a = global { %list*, %handle*, %holder, %width, %0 } zeroinitializer

declare void @take(%list*, %differs*)

define void @give(%differs* %d) {
  call void @take(%list* null, %differs* %d)
  ret void
}
