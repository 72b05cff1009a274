target datalayout = "e-i64:64"
%View = type { i8, float*, i16, i32**, i64 }
define void @_Z4view4Viewi(%View* byval %v, i32 %n) {
  ret void
}
