# find_package(Tacit) gives Tacit::tacit, Tacit::shared and Tacit_DATA_DIR.
get_filename_component(_tacit_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
set(Tacit_DATA_DIR "${_tacit_prefix}/share/tacit")
if(NOT TARGET Tacit::tacit)
  include("${CMAKE_CURRENT_LIST_DIR}/TacitTargets.cmake")
  file(GLOB _tacit_shared "${_tacit_prefix}/lib/libtacit.so.0")
  tacit_import("${_tacit_prefix}/lib" "${_tacit_prefix}/include" "${_tacit_shared}")
endif()
