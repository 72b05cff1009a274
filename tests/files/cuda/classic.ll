; RUN: llwright patch-hostside --hostrawfile %s --devicellfile inputs/view.ll --hostpatchedfile -
; LLVM: 3.8 5 14
; The classic sequence, through `invoke` and a tail call. The struct loses both of its pointers.

define void @_Z4view4Viewi(i8* %view, i8* %n) personality i32 (...)* @personality {
entry:
  %first = tail call i32 @cudaSetupArgument(i8* %view, i64 40, i64 0)
  %second = call i32 @cudaSetupArgument(i8* %n, i64 4, i64 40)
  %status = invoke i32 @cudaLaunch(i8* bitcast (void (i8*, i8*)* @_Z4view4Viewi to i8*))
          to label %done unwind label %failed

done:
  ret void

failed:
  %stage = phi i32 [ %second, %entry ]
  %exception = landingpad { i8*, i32 }
          cleanup
  resume { i8*, i32 } %exception
}

declare i32 @cudaSetupArgument(i8*, i64, i64)
declare i32 @cudaLaunch(i8*)
declare i32 @personality(...)
