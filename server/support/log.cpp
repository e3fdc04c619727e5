#include "server/support/log.hpp"

#include <nlohmann/json.hpp>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

namespace hustings::log {
namespace {

void write(spdlog::level::level_enum level, const char* event, Fields fields) {
  static const auto logger = [] {
    auto made = spdlog::stderr_logger_mt("hustings");
    made->set_pattern(R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l",%v)", spdlog::pattern_time_type::utc);
    return made;
  }();
  nlohmann::ordered_json line = {{"event", event}};
  for (const auto& [name, value] : fields) line[name] = value;
  logger->log(level, "{}", line.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace).substr(1));
}

}  // namespace

void info(const char* event, Fields fields) { write(spdlog::level::info, event, fields); }
void warning(const char* event, Fields fields) { write(spdlog::level::warn, event, fields); }
void error(const char* event, Fields fields) { write(spdlog::level::err, event, fields); }

}  // namespace hustings::log
