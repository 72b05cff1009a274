; RUN: llwright retarget --to 16 --message-format short %s
define void @spill({ <vscale x 1 x i8>, <vscale x 1 x i8> } %pair, ptr %p) {
  store { <vscale x 1 x i8>, <vscale x 1 x i8> } %pair, ptr %p
  ret void
}
