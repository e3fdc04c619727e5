#include "llm_clients/stream/reasoning_tags.hpp"

#include <algorithm>
#include <array>

namespace hustings::llm {
namespace {

struct Tag {
  std::string_view opening;
  std::string_view closing;
};

constexpr std::array tags = std::to_array<Tag>(
    {{"<think>", "</think>"}, {"<thinking>", "</thinking>"}, {"<thought>", "</thought>"}, {"[THINK]", "[/THINK]"}});

}  // namespace

void ReasoningTags::feed(std::string_view text, std::string& answer, std::string& reasoning) {
  fed_ |= !text.empty();
  held_ += text;
  std::string_view rest = held_;
  while (!answering_) {
    if (!closing_.empty()) {
      const std::size_t end = rest.find(closing_);
      const std::size_t certain = end != rest.npos ? end : rest.size() - std::min(rest.size(), closing_.size());
      reasoning += rest.substr(0, certain);
      rest.remove_prefix(certain);
      if (end == rest.npos) break;
      rest.remove_prefix(closing_.size());
      closing_ = "";
    }
    rest.remove_prefix(std::min(rest.find_first_not_of(" \t\r\n"), rest.size()));
    const auto opened = std::ranges::find_if(tags, [&](const Tag& tag) { return rest.starts_with(tag.opening); });
    if (opened != tags.end()) {
      rest.remove_prefix(opened->opening.size());
      closing_ = opened->closing;
    } else if (std::ranges::any_of(tags, [&](const Tag& tag) { return tag.opening.starts_with(rest); })) {
      break;
    } else {
      answering_ = true;
    }
  }
  if (answering_) answer += rest;
  held_.erase(0, answering_ ? held_.size() : held_.size() - rest.size());
}

void ReasoningTags::finish(std::string& answer, std::string& reasoning) {
  (closing_.empty() ? answer : reasoning) += held_;
  held_.clear();
}

void ReasoningTags::saw_reasoning_field() {
  if (!fed_) closing_ = "";
}

}  // namespace hustings::llm
