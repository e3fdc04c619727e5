# Bundles the pages into the build tree, and then into the binary.
find_program(NODE node REQUIRED)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.ts *.tsx *.css *.svg)
set(bundle ${CMAKE_CURRENT_BINARY_DIR}/pages)
add_custom_command(
  OUTPUT ${bundle}/index.html
  COMMAND ${NODE} web/build.mjs ${bundle}
  DEPENDS ${sources} build.mjs ${PROJECT_SOURCE_DIR}/package-lock.json
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  VERBATIM)
hustings_embed(page_files ${bundle} * ${bundle}/index.html)
