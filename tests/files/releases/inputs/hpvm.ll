declare void @node(i8* inout)
