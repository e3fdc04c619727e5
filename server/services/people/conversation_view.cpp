#include "server/services/people/conversation_view.hpp"

namespace hustings::services {

std::optional<Warning> warning_for(const Study& study, const Turn& turn) {
  if (!turn.flag) return std::nullopt;
  return Warning{*turn.flag, study.texts.at("warning_" + *turn.flag)};
}

ConversationView view_of(const Study& study, const Participant& participant, const Conversation& conversation) {
  ConversationView view{.id = conversation.public_id,
                        .state = conversation.state,
                        .counted_turns = conversation.counted_turns(),
                        .can_send = !obstacle_to_sending(study, participant, conversation),
                        .can_judge = !obstacle_to_judging(study, participant, conversation),
                        .choices = conversation.choices};
  for (const Turn& turn : conversation.turns) view.turns.push_back({turn.text, warning_for(study, turn), turn.replies});
  if (study.reveal_models && conversation.state == ConversationState::judged)
    view.revealed_models = conversation.models;
  return view;
}

}  // namespace hustings::services
