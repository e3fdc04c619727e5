hustings_layer(llm_clients . Boost::headers CURL::libcurl fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)
