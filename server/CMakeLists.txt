hustings_embed(default_files ${PROJECT_SOURCE_DIR}/config/defaults *)
hustings_embed(migration_files ${PROJECT_SOURCE_DIR}/schema *.sql)

# For every layer, since g++ shares a precompiled header only between files that define the same macros.
add_compile_definitions(HUSTINGS_VERSION="${PROJECT_VERSION}")

# scripts/check_layers.py holds the includes to the same order.
hustings_layer(support support fmt::fmt nlohmann_json::nlohmann_json spdlog::spdlog PkgConfig::sodium prometheus-cpp::core)
hustings_layer(domain domain support llm_clients rating PkgConfig::utf8proc)
hustings_layer(formats formats domain rating llm_clients default_files tomlplusplus::tomlplusplus ${CSV_LIBRARY})
hustings_layer(storage storage domain llm_clients migration_files SQLiteCpp SQLite::SQLite3)
hustings_layer(http http Boost::url fmt::fmt Threads::Threads)
hustings_layer(outside outside domain llm_clients OpenSSL::Crypto)
hustings_layer(services services formats storage outside)
hustings_layer(api api services page_files)
hustings_layer(cli cli api http CLI11::CLI11)
target_link_libraries(support PRIVATE PkgConfig::oath)
target_link_libraries(domain PRIVATE PkgConfig::re2)
target_link_libraries(formats PRIVATE LibArchive::LibArchive OpenSSL::Crypto ZLIB::ZLIB)

# re2 asks for -pthread, which changes nothing here, but would set one layer's options apart from the header's.
set_target_properties(PkgConfig::re2 PROPERTIES INTERFACE_COMPILE_OPTIONS "")
target_precompile_headers(support PRIVATE ${PROJECT_SOURCE_DIR}/cmake/precompiled.hpp)
foreach(layer domain formats storage outside services api cli)
  target_precompile_headers(${layer} REUSE_FROM support)
endforeach()

# These layers spend their time in SQLite and the layers below, and compile almost a third faster at -O1.
if(CMAKE_CXX_FLAGS_RELEASE MATCHES -O2)
  foreach(layer services api cli)
    target_compile_options(${layer} PRIVATE -O1)
  endforeach()
endif()

add_executable(hustings main.cpp)
target_link_libraries(hustings PRIVATE cli)
set_target_properties(hustings PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
