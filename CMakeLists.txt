cmake_minimum_required(VERSION 3.25)
project(
  hustings
  VERSION 1.0.0
  DESCRIPTION "Blind studies of chat models with real people"
  LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

option(HUSTINGS_WERROR "Treat compiler warnings as errors" OFF)

include(cmake/dependencies.cmake)
include(cmake/targets.cmake)

add_subdirectory(rating)
add_subdirectory(llm_clients)
add_subdirectory(web)
add_subdirectory(server)
include(cmake/install.cmake)

enable_testing()
add_subdirectory(tests EXCLUDE_FROM_ALL)
add_subdirectory(bench EXCLUDE_FROM_ALL)
