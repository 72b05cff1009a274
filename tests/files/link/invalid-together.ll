; RUN: llwright link %s inputs/hidden.ll

@shared = external dllimport global i8
@user = global ptr @shared
