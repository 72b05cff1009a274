# llwright as a build step: C -> clang -> llwright -> llc -> program.
CLANG    ?= clang
LLC      ?= llc
LLWRIGHT ?= llwright
PIPELINE := internalize<keep=main>,globaldce

VPATH := ../../corpus/sources

words: words.o
	$(CLANG) $< -o $@

%.ll: %.c
	$(CLANG) -O1 -S -emit-llvm $< -o $@

# A refusal writes nothing, so a failed build leaves no half-made file behind.
%.rewritten.ll: %.ll
	$(LLWRIGHT) opt -p '$(PIPELINE)' $< -o $@

%.o: %.rewritten.ll
	$(LLC) -filetype=obj -relocation-model=pic $< -o $@

# Otherwise make's own rule would go from .c straight to .o.
.SUFFIXES:
.SECONDARY:
