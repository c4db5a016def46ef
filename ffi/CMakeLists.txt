# add_subdirectory(tacit/ffi) builds the libraries with cargo, and gives what find_package does.
cmake_minimum_required(VERSION 3.18)
project(Tacit C)

if(WIN32 OR APPLE)
  message(FATAL_ERROR "This file needs GNU binutils. For Windows and macOS, see docs/c-api.md.")
endif()
find_program(TACIT_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin" REQUIRED)
set(TACIT_RUST_TARGET "" CACHE STRING "Rust's name for the target, when cross-compiling")

set(out "${CMAKE_CURRENT_BINARY_DIR}")
set(libraries "${out}/libtacit.a")
set(with_shared FALSE)
if(NOT TACIT_RUST_TARGET MATCHES "-none-")
  set(with_shared TRUE)
  list(APPEND libraries "${out}/libtacit.so.0")
endif()

add_custom_target(tacit_libraries
  COMMAND "${CMAKE_COMMAND}" -E env "CARGO=${TACIT_CARGO}" "CC=${CMAKE_C_COMPILER}"
    "LD=${CMAKE_LINKER}" "OBJCOPY=${CMAKE_OBJCOPY}" "AR=${CMAKE_AR}"
    "${CMAKE_CURRENT_SOURCE_DIR}/library/build" "${out}" ${TACIT_RUST_TARGET}
  BYPRODUCTS ${libraries}
  COMMENT "Building Tacit"
  VERBATIM)

include(cmake/TacitTargets.cmake)
tacit_import("${out}" "${CMAKE_CURRENT_SOURCE_DIR}/include" ${with_shared})
add_dependencies(Tacit::tacit tacit_libraries)
if(with_shared)
  add_dependencies(Tacit::shared tacit_libraries)
endif()
set(Tacit_DATA_DIR "${CMAKE_CURRENT_SOURCE_DIR}/share" CACHE INTERNAL "Where citizen.tree and village.town are")
