#include "server/http/server.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <optional>
#include <set>
#include <stdexcept>
#include <utility>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http.hpp>
#include <fmt/format.h>

#include "server/http/wire.hpp"

namespace hustings::http {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
using asio::awaitable;
using asio::use_awaitable;
using asio::ip::tcp;
using namespace std::chrono_literals;
using Parser = beast::http::request_parser<beast::http::string_body>;

constexpr std::size_t header_limit = 16 * 1024;
constexpr std::size_t usual_body_limit = 256 << 10;
constexpr std::size_t large_body_limit = 16 << 20;
constexpr std::size_t connection_limit = 20'000;
constexpr std::size_t queue_limit = 4096;
constexpr auto idle_limit = 75s;  // longer than a proxy usually keeps its idle connections
constexpr auto transfer_limit = 30s;
constexpr std::size_t transfer_step = 1 << 20;  // the limit is for each, so that an upload can come over a slow line
constexpr auto download_limit = 1h;
constexpr auto heartbeat = 15s;

// Bodies are read before their sender is known, so only so many of each size are taken at once.
struct BodyRoom {
  std::size_t bytes;
  std::size_t free;
};

class Connection;

struct Workers {
  asio::thread_pool threads;
  std::size_t queued = 0;
};

// What the listener and its connections share.
struct Hub {
  Handlers handlers;
  // By Lane.
  std::array<Workers, 4> lanes{
      {{asio::thread_pool(4)}, {asio::thread_pool(3)}, {asio::thread_pool(2)}, {asio::thread_pool(16)}}};
  std::set<Connection*> connections;
  std::array<BodyRoom, 3> rooms{{{16 << 10, connection_limit}, {usual_body_limit, 512}, {large_body_limit, 8}}};
  bool draining = false;
};

awaitable<Response> on_worker(const Handlers* handlers, const Request* request) {
  co_return handlers->answer(*request);
}

awaitable<std::string> read_block(const Download* download, std::uint64_t offset) {
  co_return download->block_at(offset);
}

class Connection {
 public:
  Connection(Hub& hub, tcp::socket socket)
      : hub_(hub), stream_(std::move(socket)), signal_(std::make_shared<asio::steady_timer>(stream_.get_executor())) {
    hub_.connections.insert(this);
  }
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection() {
    leave_room();
    drop_download();
    hub_.connections.erase(this);
  }

  bool idle() const { return idle_; }

  void close() {
    stream_.close();
    stop_.request_stop();
    signal_->cancel();
  }

  // A socket error ends the coroutine with an exception, and the connection with it.
  awaitable<void> run() {
    stream_.socket().set_option(tcp::no_delay(true));
    stream_.socket().non_blocking(true);
    bool again = true;
    while (again && !hub_.draining) again = co_await exchange();
  }

 private:
  // One request and its response. Says whether another may follow.
  awaitable<bool> exchange() {
    Parser parser;
    std::optional<Request> request;
    const beast::error_code error = co_await receive(parser, request);
    if (error) {
      co_await reject(error);
      co_return false;
    }
    Framing framing;
    framing.chunked = parser.get().version() >= 11;
    framing.keep_alive = framing.chunked && parser.get().keep_alive();
    framing.head_only = parser.get().method() == beast::http::verb::head;

    if (request) request->body = std::move(parser.get().body());
    if (request) request->stop = stop_.get_token();
    Response response = co_await answer(request);
    request.reset();
    leave_room();
    std::string bytes = head_of(response, framing);
    download_ = std::move(response.download);
    if (!framing.head_only) bytes += std::exchange(response.body, {});
    co_await send(bytes);
    if (!framing.head_only) co_await send(response.lasting_body);
    if (download_ && !framing.head_only) co_await send_download();
    drop_download();
    if (response.events && !framing.head_only) co_await relay(*response.events, framing.chunked);
    co_return framing.keep_alive;
  }

  void leave_room() {
    if (room_ != nullptr) ++std::exchange(room_, nullptr)->free;
  }

  // Settles the request's lane, and how much body it may have.
  beast::error_code provide(Parser& parser, const std::optional<Request>& request) {
    const Provision provision = request ? hub_.handlers.provide(*request) : Provision();
    lane_ = provision.lane;
    body_limit_ = provision.large_body ? large_body_limit : usual_body_limit;
    parser.body_limit(body_limit_);
    if (parser.is_done()) return {};
    const std::uint64_t size = parser.content_length().value_or(body_limit_);
    if (size > body_limit_) return beast::http::error::body_limit;
    BodyRoom& room = *std::ranges::lower_bound(hub_.rooms, size, {}, &BodyRoom::bytes);
    if (room.free == 0) return asio::error::no_buffer_space;
    --room.free;
    room_ = &room;
    return {};
  }

  awaitable<beast::error_code> receive(Parser& parser, std::optional<Request>& request) {
    parser.header_limit(header_limit);
    parser.body_limit(std::numeric_limits<std::uint64_t>::max());
    beast::error_code error;
    auto token = asio::redirect_error(use_awaitable, error);
    idle_ = true;
    stream_.expires_after(idle_limit);
    co_await beast::http::async_read_header(stream_, buffer_, parser, token);
    idle_ = false;
    if (error) co_return error;
    request = to_request(parser.get());
    error = provide(parser, request);
    if (error) co_return error;
    if (beast::iequals(parser.get()[beast::http::field::expect], "100-continue")) {
      co_await send("HTTP/1.1 100 Continue\r\n\r\n");
    }
    parser.eager(true);
    for (std::size_t step_ends = 0; !error && !parser.is_done();) {
      if (const std::size_t received = parser.get().body().size(); received >= step_ends) {
        stream_.expires_after(transfer_limit);
        step_ends = received + transfer_step;
      }
      co_await beast::http::async_read_some(stream_, buffer_, parser, token);
    }
    co_return error;
  }

  awaitable<Response> answer(const std::optional<Request>& request) {
    if (!request) co_return hub_.handlers.refuse(400, "bad_request", "The request's address is not a valid URL.");
    Workers& workers = hub_.lanes.at(static_cast<std::size_t>(lane_));
    if (workers.queued >= queue_limit) co_return hub_.handlers.refuse(503, "busy", "The server is busy. Try again.");
    ++workers.queued;
    auto work = on_worker(&hub_.handlers, &*request);
    Response response = co_await asio::co_spawn(workers.threads, std::move(work), use_awaitable);
    --workers.queued;
    co_return response;
  }

  // Answers a request that could not be read, unless the client has simply gone.
  awaitable<void> reject(beast::error_code error) {
    using Error = beast::http::error;
    Response response;
    if (error == Error::body_limit) {
      response = hub_.handlers.refuse(413, "too_large", fmt::format("A body may have at most {} bytes.", body_limit_));
    } else if (error == asio::error::no_buffer_space) {
      response = hub_.handlers.refuse(503, "busy", "The server is taking other uploads. Try again.");
    } else if (error == Error::header_limit) {
      response =
          hub_.handlers.refuse(431, "too_large", fmt::format("Headers may have at most {} bytes.", header_limit));
    } else if (error.category() == make_error_code(Error::bad_method).category() && error != Error::end_of_stream) {
      response = hub_.handlers.refuse(400, "bad_request", "The request is not valid HTTP.");
    } else {
      co_return;
    }
    const std::string bytes = head_of(response, Framing()) + response.body;
    co_await send(bytes);

    // Closing with input unread would reset the connection before the client had read why.
    stream_.socket().shutdown(tcp::socket::shutdown_send);
    stream_.expires_after(2s);
    for (;;) co_await stream_.async_read_some(buffer_.prepare(header_limit), use_awaitable);
  }

  asio::thread_pool& disk_threads() { return hub_.lanes.at(static_cast<std::size_t>(Lane::waiting)).threads; }

  // No thread is held while the client is slow.
  awaitable<void> send_download() {
    const auto deadline = std::chrono::steady_clock::now() + download_limit;
    for (std::uint64_t sent = 0; sent < download_->size;) {
      auto work = read_block(download_.get(), sent);
      const std::string block = co_await asio::co_spawn(disk_threads(), std::move(work), use_awaitable);
      if (block.empty() || std::chrono::steady_clock::now() > deadline) throw std::runtime_error("cut short");
      co_await send(block);
      sent += block.size();
    }
  }

  // Closing a large file can wait on the disk.
  void drop_download() {
    if (download_) asio::post(disk_threads(), [dropped = std::move(download_)] {});
  }

  // One timer is both the heartbeat and the wake-up signal, so no event can be lost between the two.
  awaitable<void> relay(EventSource& source, bool chunked) {
    source.watch([signal = signal_] { signal->cancel(); });
    std::string events;
    for (bool more = true; more && stream_.socket().is_open();) {
      more = source.read(events);
      if (events.empty() && more) {
        beast::error_code woken;
        signal_->expires_after(heartbeat);
        co_await signal_->async_wait(asio::redirect_error(use_awaitable, woken));
        if (!woken) events = ":\n\n";
        continue;
      }
      if (chunked && !events.empty()) events = fmt::format("{:x}\r\n{}\r\n", events.size(), events);
      if (chunked && !more) events += "0\r\n\r\n";
      co_await send(events);
      events.clear();
    }
  }

  awaitable<void> send(std::string_view bytes) {
    if (bytes.empty()) co_return;
    // Nearly every write fits the socket's buffer, and then needs no deadline and no trip through the loop.
    beast::error_code would_block;
    bytes.remove_prefix(stream_.socket().write_some(asio::buffer(bytes), would_block));
    if (bytes.empty()) co_return;
    stream_.expires_after(transfer_limit);
    co_await asio::async_write(stream_, asio::buffer(bytes), use_awaitable);
  }

  Hub& hub_;
  beast::tcp_stream stream_;
  beast::flat_buffer buffer_;
  std::shared_ptr<asio::steady_timer> signal_;
  std::shared_ptr<const Download> download_;
  std::stop_source stop_;
  BodyRoom* room_ = nullptr;
  Lane lane_ = Lane::participants;
  std::size_t body_limit_ = usual_body_limit;
  bool idle_ = false;
};

awaitable<void> serve(Hub* hub, tcp::socket socket) {
  Connection connection(*hub, std::move(socket));
  co_await connection.run();
}

awaitable<void> accept(Hub* hub, tcp::acceptor* acceptor) {
  asio::steady_timer pause(acceptor->get_executor());
  while (acceptor->is_open()) {
    beast::error_code error;
    tcp::socket socket = co_await acceptor->async_accept(asio::redirect_error(use_awaitable, error));
    if (!error && hub->connections.size() < connection_limit) {
      asio::co_spawn(acceptor->get_executor(), serve(hub, std::move(socket)), asio::detached);
    } else if (error && acceptor->is_open()) {
      // Most likely out of file descriptors; trying again at once would spin.
      pause.expires_after(50ms);
      co_await pause.async_wait(use_awaitable);
    }
  }
}

tcp::acceptor listen(asio::io_context& io, const std::string& host, int port) {
  try {
    return {io, tcp::resolver(io).resolve(host, std::to_string(port)).begin()->endpoint()};
  } catch (const boost::system::system_error& error) {
    throw std::runtime_error(fmt::format("cannot listen on {} port {}: {}", host, port, error.code().message()));
  }
}

}  // namespace

struct Server::State {
  explicit State(tcp::acceptor listening) : acceptor(std::move(listening)), address(acceptor.local_endpoint()) {}

  tcp::acceptor acceptor;
  tcp::endpoint address;
  Hub hub;
};

Server::Server(asio::io_context& io, const std::string& host, int port, Handlers handlers)
    : state_(std::make_unique<State>(listen(io, host, port))) {
  state_->hub.handlers = std::move(handlers);
  asio::co_spawn(io, accept(&state_->hub, &state_->acceptor), asio::detached);
}

Server::~Server() = default;

int Server::port() const { return state_->address.port(); }

bool Server::on_loopback() const { return state_->address.address().is_loopback(); }

std::size_t Server::connections() const { return state_->hub.connections.size(); }

void Server::drain() {
  state_->hub.draining = true;
  state_->acceptor.close();
  for (Connection* connection : state_->hub.connections) {
    if (connection->idle()) connection->close();
  }
}

void Server::close_connections() {
  for (Connection* connection : state_->hub.connections) connection->close();
}

}  // namespace hustings::http
