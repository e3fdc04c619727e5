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
