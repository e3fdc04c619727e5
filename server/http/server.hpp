#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include "server/http/message.hpp"

namespace boost::asio {
class io_context;
}

namespace hustings::http {

// An HTTP/1.1 server: sockets on the I/O thread, handlers on its own workers. Use it from the I/O thread, and destroy
// it only after the io_context has run out of work.
class Server {
 public:
  // Listens at once; port 0 takes any free one. Throws std::runtime_error when the address cannot be had.
  Server(boost::asio::io_context& io, const std::string& host, int port, Handlers handlers);
  ~Server();

  int port() const;
  bool on_loopback() const;
  std::size_t connections() const;

  // Takes no more connections or requests, but lets the responses under way finish.
  void drain();
  void close_connections();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace hustings::http
