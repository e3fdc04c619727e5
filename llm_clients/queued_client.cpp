// The fair queue that keeps a model within its concurrency limit.
#include <deque>
#include <map>

#include <boost/asio/io_context.hpp>
#include <boost/asio/steady_timer.hpp>

#include "llm_clients/clients.hpp"

namespace hustings::llm {
namespace {

using Clock = std::chrono::steady_clock;
class QueuedCall;

// Serves each key's oldest call in turn, so that nobody's many calls hold up somebody else's one.
struct Queue {
  void join(const std::string& key, const std::shared_ptr<QueuedCall>& call);
  void admit();

  std::unique_ptr<Client> client;
  int free_places = 0;
  std::deque<std::string> turns;
  std::map<std::string, std::deque<std::weak_ptr<QueuedCall>>> waiting;
};

class QueuedCall : public std::enable_shared_from_this<QueuedCall> {
 public:
  QueuedCall(boost::asio::io_context& io, std::shared_ptr<Queue> queue, Request request, OnText on_text, OnDone on_done)
      : queue_(std::move(queue)),
        patience_(io),
        request_(std::move(request)),
        on_text_(std::move(on_text)),
        on_done_(std::move(on_done)) {}

  void wait(Duration limit) {
    patience_.expires_after(limit);
    patience_.async_wait([self = shared_from_this()](boost::system::error_code /*cancelled*/) {
      if (self->over_ || self->call_) return;
      self->queued_ = self->age();
      self->finish({.failure = Failure{.kind = FailureKind::queue_timeout, .retryable = true}});
    });
    queue_->join(request_.fairness_key, shared_from_this());
  }

  void run() {
    if (over_) return;
    --queue_->free_places;
    patience_.cancel();
    queued_ = age();
    call_ = queue_->client->start(std::move(request_), std::move(on_text_), [weak = weak_from_this()](Completion done) {
      if (const auto self = weak.lock()) self->finish(std::move(done));
    });
  }

  void cancel() {
    over_ = true;
    patience_.cancel();
    if (!call_) return;
    call_.reset();
    ++queue_->free_places;
    queue_->admit();
  }

 private:
  Duration age() const { return std::chrono::duration_cast<Duration>(Clock::now() - joined_); }

  void finish(Completion completion) {
    cancel();
    completion.timing.queue = queued_;
    on_done_(std::move(completion));
  }

  std::shared_ptr<Queue> queue_;
  boost::asio::steady_timer patience_;
  Request request_;
  OnText on_text_;
  OnDone on_done_;
  std::unique_ptr<Call> call_;
  Clock::time_point joined_ = Clock::now();
  Duration queued_{};
  bool over_ = false;
};

void Queue::join(const std::string& key, const std::shared_ptr<QueuedCall>& call) {
  if (!waiting.contains(key)) turns.push_back(key);
  waiting[key].push_back(call);
  admit();
}

void Queue::admit() {
  while (free_places > 0 && !turns.empty()) {
    std::string key = std::move(turns.front());
    turns.pop_front();
    auto& line = waiting[key];
    const auto call = line.front().lock();
    line.pop_front();
    if (line.empty()) {
      waiting.erase(key);
    } else {
      turns.push_back(std::move(key));
    }
    if (call) call->run();
  }
}

class QueuedClient final : public Client {
 public:
  QueuedClient(boost::asio::io_context& io, std::unique_ptr<Client> client, const ModelSettings& settings)
      : io_(io), patience_(static_cast<Duration::rep>(settings.first_token_timeout * 1000)) {
    queue_->client = std::move(client);
    queue_->free_places = settings.concurrency;
  }

  std::unique_ptr<Call> start(Request request, OnText on_text, OnDone on_done) override {
    auto call = std::make_shared<QueuedCall>(io_, queue_, std::move(request), std::move(on_text), std::move(on_done));
    call->wait(patience_);
    return std::make_unique<CallOf<QueuedCall>>(std::move(call));
  }

 private:
  boost::asio::io_context& io_;
  Duration patience_;
  std::shared_ptr<Queue> queue_ = std::make_shared<Queue>();
};

}  // namespace

std::unique_ptr<Client> make_queued_client(Transport& transport, std::unique_ptr<Client> client,
                                           const ModelSettings& settings) {
  return std::make_unique<QueuedClient>(transport.io(), std::move(client), settings);
}

}  // namespace hustings::llm
