; RUN: llwright verify %s
; LLVM: 7 14 22

%holder = type { [2 x %inner] }

@address = global %first* getelementptr (%first, %first* null, i32 1)

define void @f(%holder* %p, %fine* %q) {
  %next = getelementptr %holder, %holder* %p, i32 1
  %same = getelementptr %fine, %fine* %q
  ret void
}

%first = type { i8 }
%inner = type { i8 }
%fine = type { i8 }
