%list.3 = type { %item.7* }
%item.7 = type { %list.3*, i8 }
%handle = type { i64, %handle* }
%differs = type { float }
%differs.1 = type { double }
%holder = type { %differs* }
%height = type { i32 }
%0 = type { i8 }

@b = global { %handle, %holder, %differs.1, %height, %0 } zeroinitializer

define void @take(%list.3* %l, %differs* %d) {
  ret void
}
