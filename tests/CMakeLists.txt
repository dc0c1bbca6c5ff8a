# Every test_*.c is a Criterion suite, every bench/bench_*.c a benchmark and every fuzz/fuzz_*.c a
# libFuzzer target. All may use kit/; the suites also use support/.

set(locations ACLSIM_SOURCE_DIR="${PROJECT_SOURCE_DIR}" ACLSIM_BUILD_DIR="${PROJECT_BINARY_DIR}")

function(aclsim_programs kind library)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${kind}_*.c)
  add_custom_target(${kind}_programs)
  foreach(source IN LISTS sources)
    get_filename_component(name "${source}" NAME_WE)
    add_executable(${name} ${ARGN} "${source}")
    target_link_libraries(${name} PRIVATE ${library})
    add_dependencies(${name} aclsim)
    add_dependencies(${kind}_programs ${name})
    if(kind STREQUAL test)
      add_test(NAME ${name} COMMAND ${name} --jobs 1 --timeout 300)
    elseif(kind STREQUAL fuzz)
      string(REPLACE fuzz_ "" corpus ${name})
      file(GLOB inputs CONFIGURE_DEPENDS fuzz/corpus/${corpus}/*)
      add_test(NAME ${name} COMMAND ${name} ${inputs})
    endif()
  endforeach()
endfunction()

# What needs no test framework: processes, scratch folders and generated inputs.
file(GLOB kit_sources CONFIGURE_DEPENDS kit/*.c)
add_library(aclsim_kit STATIC EXCLUDE_FROM_ALL ${kit_sources})
target_link_libraries(aclsim_kit PUBLIC aclsim_tools)
target_compile_definitions(aclsim_kit PUBLIC ${locations})

if(CRITERION_FOUND AND NOT ACLSIM_FUZZ)
  file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
  add_library(aclsim_support STATIC ${support_sources})
  target_link_libraries(aclsim_support PUBLIC aclsim_kit PkgConfig::CRITERION)
  aclsim_programs(test aclsim_support)
else()
  message(STATUS "Without Criterion, the tests are left out")
endif()

aclsim_programs(bench aclsim_kit EXCLUDE_FROM_ALL)

add_subdirectory(live)

# Without libFuzzer the targets are still built, and replay their corpora as tests.
add_library(aclsim_fuzzer STATIC EXCLUDE_FROM_ALL fuzz/replay.c)
target_link_libraries(aclsim_fuzzer PUBLIC aclsim_kit)
if(ACLSIM_FUZZ)
  aclsim_programs(fuzz "aclsim_kit;-fsanitize=fuzzer")
elseif(CRITERION_FOUND)
  aclsim_programs(fuzz aclsim_fuzzer)
endif()
