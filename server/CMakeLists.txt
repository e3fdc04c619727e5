hustings_embed(default_files ${PROJECT_SOURCE_DIR}/config/defaults *)
hustings_embed(migration_files ${PROJECT_SOURCE_DIR}/schema *.sql)

# Each layer may include only those that it links.
hustings_layer(support support fmt::fmt nlohmann_json::nlohmann_json spdlog::spdlog PkgConfig::sodium prometheus-cpp::core)
hustings_layer(domain domain support llm_clients PkgConfig::utf8proc)
hustings_layer(formats formats domain rating llm_clients default_files tomlplusplus::tomlplusplus ${CSV_LIBRARY})
hustings_layer(storage storage domain llm_clients migration_files SQLiteCpp SQLite::SQLite3)
hustings_layer(http http Boost::url fmt::fmt Threads::Threads)
hustings_layer(outside outside domain llm_clients OpenSSL::Crypto)
hustings_layer(services services formats storage outside)
hustings_layer(api api services page_files)
hustings_layer(cli cli api http CLI11::CLI11)
target_compile_definitions(cli PRIVATE HUSTINGS_VERSION="${PROJECT_VERSION}")

add_executable(hustings main.cpp)
target_link_libraries(hustings PRIVATE cli)
set_target_properties(hustings PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
