find_program(CCACHE ccache)
if(CCACHE)
  # With paths relative to the checkout, every clone shares one cache.
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 ${CCACHE})
endif()

# Headers are always named from the root: #include "server/domain/study.hpp".
include_directories(${PROJECT_SOURCE_DIR})
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                    $<$<BOOL:${HUSTINGS_WERROR}>:-Werror>)

# One layer: a static library of every source under FOLDER. Further arguments are what it links.
function(hustings_layer name folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()

# A library that holds the files of FOLDER that match PATTERN, behind the function of that name in embedded.hpp.
# Further arguments are what to wait for, when the build itself fills the folder.
function(hustings_embed name folder pattern)
  set(inputs ${ARGN})
  if(NOT inputs)
    file(GLOB_RECURSE inputs CONFIGURE_DEPENDS ${folder}/${pattern})
  endif()
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  add_custom_command(
    OUTPUT ${source}
    COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DFOLDER=${folder} -DPATTERN=${pattern} -DOUT=${source} -P
            ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    DEPENDS ${inputs} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    VERBATIM)
  add_library(${name} STATIC ${source})
endfunction()
