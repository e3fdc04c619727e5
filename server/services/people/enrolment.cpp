#include "server/services/people/enrolment.hpp"

#include <algorithm>

#include "server/domain/refusal.hpp"
#include "server/services/replies/ledger.hpp"
#include "server/storage/conversations.hpp"
#include "server/storage/participants.hpp"
#include "server/support/log.hpp"
#include "server/support/metrics.hpp"
#include "server/support/secrets.hpp"

namespace hustings::services {

Participant authenticate(Transaction& db, const std::string& token) {
  const auto participant = storage::find_participant(db, hash_of(token));
  if (!participant) throw Refusal::unauthorized("This needs a participant's token. Join the study to get one.");
  return *participant;
}

void Enrolment::count_join(const Study& study) {
  JoinBucket& bucket = buckets_[study.id];
  const double minutes = static_cast<double>(std::max<Time>(0, now() - bucket.at)) / 60'000;
  bucket = {std::max(0.0, bucket.used - minutes * study.joins_per_minute), now()};
  if (bucket.used + 1 > study.joins_per_minute) {
    throw Refusal(Refusal::Kind::too_fast, "too_many_joins",
                  "Many people are joining just now. Try again in a moment.");
  }
  ++bucket.used;
}

std::string Enrolment::join(const std::string& id, const Application& application, bool proxied) {
  std::string token = random_hex(24);
  database_.write([&](Transaction& db) {
    const HostedStudy hosted = catalog_.find(db, id);
    const Study& study = hosted.study();
    const bool exposed = proxied && study.spends_without_cap();
    if (exposed)
      log::error("uncapped_study_behind_proxy", {{"study", id}, {"fix", "set [spending] in the study file"}});
    if (hosted.record.state != StudyState::open || exposed) {
      throw Refusal::out_of_order("study_not_open", "This study is not taking new participants.");
    }
    check_application(study, application);
    const Money allowance = study.spending.study ? study.spending.participant.value() : 0;
    if (!has_room_for(db, study, allowance))
      throw Refusal::out_of_order("study_full", "This study has no places left.");
    count_join(study);
    storage::add_participant(db, study, application, {"p" + random_hex(8), hash_of(token), allowance});
  });
  metrics::count(metrics::joins, {{"study", id}});
  return token;
}

std::string Enrolment::decline(const std::string& study) {
  return database_.read([&](Transaction& db) {
    return storage::completion_codes(db, catalog_.find(db, study).record.id).at(Exit::no_consent);
  });
}

Standing Enrolment::standing(const std::string& token) {
  return database_.read([&](Transaction& db) {
    Standing standing{authenticate(db, token)};
    const Participant& person = standing.participant;
    if (person.exit) {
      standing.completion_code = storage::completion_codes(db, person.study).at(*person.exit);
      standing.debrief = catalog_.find(db, person.study).study().debrief;
    } else {
      standing.conversation = storage::active_conversation(db, person.id);
    }
    return standing;
  });
}

}  // namespace hustings::services
