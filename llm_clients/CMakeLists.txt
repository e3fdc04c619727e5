hustings_layer(llm_clients . Boost::url CURL::libcurl fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)
