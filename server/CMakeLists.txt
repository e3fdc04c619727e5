hustings_layer(domain domain fmt::fmt PkgConfig::utf8proc)
hustings_layer(formats formats domain rating nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus ${CSV_LIBRARY})
hustings_layer(cli cli formats CLI11::CLI11)
target_compile_definitions(cli PRIVATE HUSTINGS_VERSION="${PROJECT_VERSION}")

add_executable(hustings main.cpp)
target_link_libraries(hustings PRIVATE cli)
set_target_properties(hustings PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
