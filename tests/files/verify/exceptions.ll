; RUN: llwright verify --message-format short %s
; LLVM: 22
declare void @g()

define void @impersonal() {
  resume i8 0
}

define void @landing() personality ptr @g {
  invoke void @g() to label %plain unwind label %plain
plain:
  br label %pad
pad:
  landingpad i8 cleanup
  ret void
empty:
  landingpad i8
  ret void
}

define void @two_types() personality ptr @g {
  invoke void @g() to label %done unwind label %pad
pad:
  landingpad i8 cleanup
  resume i32 0
done:
  ret void
}

define void @two_exits() personality ptr @g {
  invoke void @g() to label %done unwind label %first
first:
  %a = cleanuppad within none []
  invoke void @g() [ "funclet"(token %a) ] to label %leave unwind label %second
leave:
  cleanupret from %a unwind to caller
second:
  %b = cleanuppad within none []
  unreachable
done:
  ret void
}

define void @circle() personality ptr @g {
  ret void
first:
  %a = cleanuppad within none []
  cleanupret from %a unwind label %second
second:
  %b = cleanuppad within none []
  cleanupret from %b unwind label %first
}

define void @in_entry() personality ptr @g {
  landingpad i8 cleanup
  ret void
}
