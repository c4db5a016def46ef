# cmake -S . -B build -DCMAKE_PREFIX_PATH=PREFIX, or -DTACIT_CHECKOUT=FOLDER to build Tacit too.
cmake_minimum_required(VERSION 3.18)
project(TacitExamples C CXX)
set(CMAKE_C_STANDARD 99)
set(CMAKE_CXX_STANDARD 17)

if(TACIT_CHECKOUT)
  add_subdirectory("${TACIT_CHECKOUT}/ffi" tacit)
else()
  find_package(Tacit 0.1 REQUIRED)
endif()

foreach(example choice gaze gesture hanabi hunt learn movement town tree)
  add_executable(${example} ${example}.c)
  target_link_libraries(${example} PRIVATE Tacit::tacit)
endforeach()
target_link_libraries(movement PRIVATE m)
if(UNIX)
  add_executable(chase chase.c)
  target_link_libraries(chase PRIVATE Tacit::tacit)
endif()

add_executable(village village.cpp)
target_link_libraries(village PRIVATE Tacit::shared)
