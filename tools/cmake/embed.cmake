# aclsim_embed(TARGET SYMBOL FILE...) compiles the files into `const EmbeddedFile SYMBOL[]`.
# The build runs this same file as a script to write that table.

if(CMAKE_SCRIPT_MODE_FILE)
  set(arrays "")
  set(rows "")
  set(index 0)
  foreach(path IN LISTS FILES)
    file(READ "${path}" hex HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
    get_filename_component(name "${path}" NAME)
    string(APPEND arrays "static const unsigned char file${index}[] = {${bytes}0};\n")
    string(APPEND rows "  {\"${name}\", (const char *)file${index}, sizeof file${index} - 1},\n")
    math(EXPR index "${index} + 1")
  endforeach()
  file(WRITE "${OUTPUT}"
    "#include \"model/base/embedded.h\"\n${arrays}const EmbeddedFile ${SYMBOL}[] = {\n${rows}  {0}};\n")
  return()
endif()

function(aclsim_embed target symbol)
  set(output "${PROJECT_BINARY_DIR}/generated/${symbol}.c")
  set(script "${PROJECT_SOURCE_DIR}/tools/cmake/embed.cmake")
  add_custom_command(OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${output}" "-DSYMBOL=${symbol}" "-DFILES=${ARGN}" -P "${script}"
    DEPENDS ${ARGN} "${script}"
    VERBATIM)
  target_sources(${target} PRIVATE "${output}")
endfunction()
