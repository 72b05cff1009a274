# llwright as a build step: C -> clang -> llwright -> llc -> program.
cmake_minimum_required(VERSION 3.20)
project(words C)

find_program(CLANG clang REQUIRED)
find_program(LLC llc REQUIRED)
find_program(LLWRIGHT llwright REQUIRED)

# Adds to `target` the object that `source` becomes by way of `pipeline`.
function(target_rewritten_source target source pipeline)
  cmake_path(ABSOLUTE_PATH source)
  cmake_path(GET source STEM name)
  # A bare `;` between a pass's parameters would split the argument.
  string(REPLACE ";" "$<SEMICOLON>" pipeline "${pipeline}")
  add_custom_command(
    OUTPUT ${name}.o
    BYPRODUCTS ${name}.ll ${name}.rewritten.ll
    COMMAND ${CLANG} -O1 -S -emit-llvm ${source} -o ${name}.ll
    COMMAND ${LLWRIGHT} opt "--passes=${pipeline}" ${name}.ll -o ${name}.rewritten.ll
    COMMAND ${LLC} -filetype=obj -relocation-model=pic ${name}.rewritten.ll -o ${name}.o
    DEPENDS ${source} ${LLWRIGHT}
    VERBATIM)
  target_sources(${target} PRIVATE ${name}.o)
endfunction()

add_executable(words)
set_target_properties(words PROPERTIES LINKER_LANGUAGE C)
target_rewritten_source(words ../../corpus/sources/words.c "internalize<keep=main;keep=count_words>,globaldce")
