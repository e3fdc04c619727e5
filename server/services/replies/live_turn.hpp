#pragma once

#include <chrono>

#include "server/services/replies/ledger.hpp"
#include "server/services/replies/paced_feed.hpp"
#include "server/services/replies/providers.hpp"
#include "server/services/replies/refined_reply.hpp"

namespace hustings::services {

// What generating a conversation's latest turn needs.
struct TurnOrder {
  std::int64_t conversation = 0;
  int number = 0;
  Turn turn;
  std::array<std::string, 2> models;
  std::shared_ptr<const Edition> edition;  // The conversation's, which supplies the models.
  std::shared_ptr<const Edition> current;  // The study's latest, which supplies the rules.
  Answers shared;                          // What a refined model may tell providers of the participant.
};

// Gets both replies of one turn, retrying each in place, and voids the conversation if one stays down.
// Nothing is released as finished, or as starting again, until that is on disk. For the I/O thread.
class LiveTurn : public std::enable_shared_from_this<LiveTurn> {
 public:
  LiveTurn(Loop& loop, Providers& providers, TurnOrder order, std::shared_ptr<PacedFeed> paced);

  void start();
  void cancel_calls();

  // For a conversation that is no longer stored: stops paying for it, and ends its feed.
  void abandon();

 private:
  struct Run {
    const Model* model = nullptr;
    int attempts = 0;
    int failures = 0;  // Its provider's, since it last gave any text.
    bool thought_too_long = false;
    OpenCall open;
    std::unique_ptr<llm::Call> call;
    std::optional<SelfNamingMask> mask;
    std::shared_ptr<Refined> refined = std::make_shared<Refined>();
    int chunks = 0;
    bool sent = false;  // The call that `open` paid for. A refined model makes it last, if at all.
  };

  const Study& rules() const { return order_.current->study; }
  ReplyKey key(int side) const { return {order_.conversation, order_.number, side}; }

  std::array<Reply, 2> no_replies() const;
  double seconds_taken() const;
  void attempt(int side);
  void call(int side, OpenCall open);
  void conclude(int side, llm::Completion completion);
  void keep(int side, llm::Completion completion);
  void retry(int side, llm::Completion completion);
  void write_off(int side, bool maybe_billed);
  void give_up(int side, VoidReason reason);

  Loop& loop_;
  Providers& providers_;
  const TurnOrder order_;
  std::shared_ptr<PacedFeed> paced_;
  std::array<Run, 2> runs_;
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  bool voided_ = false;
};

}  // namespace hustings::services
