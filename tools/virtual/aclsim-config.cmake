# find_package(aclsim) gives the target aclsim::ascendcl: the virtual runtime and its headers.
if(NOT TARGET aclsim::ascendcl)
  get_filename_component(aclsim_PREFIX "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
  add_library(aclsim::ascendcl SHARED IMPORTED)
  set_target_properties(aclsim::ascendcl PROPERTIES
    IMPORTED_LOCATION "${aclsim_PREFIX}/lib/aclsim/libascendcl.so"
    IMPORTED_SONAME libascendcl.so
    INTERFACE_COMPILE_OPTIONS -fno-optimize-sibling-calls
    INTERFACE_INCLUDE_DIRECTORIES "${aclsim_PREFIX}/include/aclsim")
endif()
