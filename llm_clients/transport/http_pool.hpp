#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <boost/asio/io_context.hpp>
#include <boost/asio/steady_timer.hpp>
#include <curl/curl.h>

#include "llm_clients/failures.hpp"
#include "llm_clients/protocols/http_request.hpp"

namespace hustings::llm {

// One request and as much of its response as has arrived.
struct Transfer {
  int status = 0;
  Headers headers;
  std::string received;  // The owner clears what it has read.
  bool ended = false;
  std::optional<Failure> failure;  // Why it ended early.
  std::function<void()> on_progress;

  std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> request_headers{nullptr, curl_slist_free_all};
  std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> easy{curl_easy_init(), curl_easy_cleanup};
};

// libcurl's multi interface driven by an io_context. libcurl's callbacks only fill buffers; on_progress runs once
// libcurl has returned, so it may start and cancel transfers.
class HttpPool : public std::enable_shared_from_this<HttpPool> {
 public:
  explicit HttpPool(boost::asio::io_context& io);
  HttpPool(const HttpPool&) = delete;
  HttpPool& operator=(const HttpPool&) = delete;
  ~HttpPool();

  std::shared_ptr<Transfer> start(const HttpRequest& request, const ModelSettings& settings,
                                  std::function<void()> on_progress);
  void cancel(Transfer& transfer);
  void shutdown();

 private:
  struct Socket;

  static int on_socket(CURL* easy, curl_socket_t descriptor, int what, void* pool, void* socket) noexcept;
  static int on_timer(CURLM* multi, long milliseconds, void* pool) noexcept;
  static std::size_t on_body(char* bytes, std::size_t size, std::size_t count, void* transfer) noexcept;

  void wait(const std::shared_ptr<Socket>& socket, int direction);
  void act(curl_socket_t descriptor, int events);
  void end_later(const std::shared_ptr<Transfer>& transfer);

  boost::asio::io_context& io_;
  boost::asio::steady_timer timer_;
  CURLM* multi_ = nullptr;  // Null once shut down.
  std::map<CURL*, std::shared_ptr<Transfer>> transfers_;
  std::map<curl_socket_t, std::shared_ptr<Socket>> sockets_;
  std::vector<std::shared_ptr<Transfer>> progressed_;
};

}  // namespace hustings::llm
