#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <stop_token>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace hustings::http {

using Fields = std::map<std::string, std::string>;

struct Request {
  std::string method;
  std::vector<std::string> path;  // decoded segments; empty for "/"
  bool trailing_slash = false;
  Fields query;
  Fields headers;  // names in lower case
  Fields cookies;
  std::string body;
  std::stop_token stop;  // asked for when the server will wait no longer for the answer
};

// The field's value, or "" when it is absent.
inline std::string value_of(const Fields& fields, const std::string& name) {
  const auto found = fields.find(name);
  return found == fields.end() ? "" : found->second;
}

// Server-sent events. The connection pulls only when its last write is done, so a slow reader queues nothing.
// Both functions run on the I/O thread.
class EventSource {
 public:
  virtual ~EventSource() = default;

  // `wake` is to be called, on the I/O thread, whenever there may be more to read.
  virtual void watch(std::function<void()> wake) = 0;

  // Appends whatever is ready, and says whether more may follow.
  virtual bool read(std::string& out) = 0;
};

// A body too large to hold. Its length is promised first, so that no client can take a part of it for the whole.
// The connection reads a block only when the last is sent. It is read, and destroyed, on worker threads.
struct Download {
  std::uint64_t size = 0;
  std::function<std::string(std::uint64_t offset)> block_at;
};

struct Response {
  int status = 200;
  std::vector<std::pair<std::string, std::string>> headers;
  std::string body;
  std::shared_ptr<EventSource> events;       // when set, it takes the place of the body
  std::shared_ptr<const Download> download;  // and so does this
  std::string_view lasting_body;  // and this, which lasts as long as the program, so that a slow reader holds no copy
};

// Each has its own threads, so that no kind of request can hold up another.
enum class Lane {
  participants,
  console,
  results,  // Which anyone may read once they are published.
  waiting,  // For work that waits on another service, or on a long job.
};

// What a request may have, as known from its method and path.
struct Provision {
  Lane lane = Lane::participants;
  bool large_body = false;
};

// What the server needs from the application.
struct Handlers {
  // Given a request with no body yet. Runs on the I/O thread.
  std::function<Provision(const Request&)> provide;
  // Runs on a worker thread, may block, and must not throw.
  std::function<Response(const Request&)> answer;
  // Words a refusal of the server's own, such as a body that is too large. Runs on the I/O thread.
  std::function<Response(int status, const std::string& code, const std::string& detail)> refuse;
};

}  // namespace hustings::http
