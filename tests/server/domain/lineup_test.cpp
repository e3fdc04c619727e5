#include "server/domain/lineup.hpp"

#include <doctest/doctest.h>

namespace hustings {
namespace {

using RowNames = std::vector<std::string>;

// Each name of `ant` is first served 100 conversations after the last.
Lineup lineup_after(const std::vector<std::pair<std::string, int>>& in_order,
                    const std::map<std::string, std::string>& versions = {}) {
  std::vector<ServedName> served;
  served.reserve(in_order.size());
  for (const auto& [name, judgments] : in_order) served.push_back({"ant", name, judgments, 100 * std::ssize(served)});
  return {{.models = {{.name = "ant", .versions = versions, .retired = true}, {.name = "bee"}}}, served};
}

TEST_CASE("a change of host, route or spelling is no new version") {
  for (const char* other : {"anthropic/claude-sonnet-4.5 via Amazon Bedrock", "Claude-4.5-Sonnet", "claude_sonnet_45",
                            "anthropic/claude-sonnet-4.5:nitro via Google", ""}) {
    CAPTURE(other);
    CHECK(lineup_after({{"claude-sonnet-4-5", 50}, {other, 50}}).rows() == RowNames{"ant", "bee"});
  }
}

TEST_CASE("another date, size or name is a new version, once it has 30 judgments") {
  for (const auto& [first, second] : {std::pair<std::string, std::string>("gpt-4o-2024-08-06", "gpt-4o-2024-11-20"),
                                      {"deepseek-r1", "deepseek-r1-0528"},
                                      {"llama3:8b", "llama3:70b"},
                                      {"gpt-4o", "gpt-4o-mini"}}) {
    CHECK(lineup_after({{first, 50}, {second, 29}}).rows() == RowNames{"ant", "bee"});
    const Lineup lineup = lineup_after({{first, 50}, {second, 20}, {"maker/" + second + " via Host", 10}});
    CHECK(lineup.rows() == RowNames{"ant@" + first, "ant@" + second, "bee"});
    CHECK(lineup.retired_rows() == lineup.version_rows("ant"));
    CHECK(lineup.row_of("ant", first, 999) == "ant@" + first);
  }
}

TEST_CASE("a rare or unnamed version counts in the row that was newest at the time") {
  const Lineup lineup = lineup_after({{"rare", 5}, {"one", 50}, {"two", 50}});
  for (const char* name : {"rare", ""}) {
    CHECK(lineup.row_of("ant", name, 0) == "ant@one");
    CHECK(lineup.row_of("ant", name, 199) == "ant@one");
    CHECK(lineup.row_of("ant", name, 200) == "ant@two");
  }
}

TEST_CASE("a version is retired while others have served the last 30 judgments, even if it is the newer") {
  const Study study{.models = {{.name = "ant"}, {.name = "bee"}}};
  const auto after = [&](int since_one, int since_two) {
    return Lineup(study, {{"ant", "one", 50, 0, since_one}, {"ant", "two", 50, 100, since_two}});
  };
  CHECK(after(29, 0).retired_rows().empty());
  CHECK(after(30, 0).retired_rows() == RowNames{"ant@one"});
  CHECK(after(0, 29).current_row("ant") == "ant@two");
  CHECK(after(0, 30).current_row("ant") == "ant@one");
  CHECK(after(80, 40).current_row("ant") == "ant@two");
}

TEST_CASE("the study file joins and parts versions") {
  CHECK(lineup_after({{"one", 50}, {"maker/two via Host", 50}}, {{"Two", "one"}}).rows() == RowNames{"ant", "bee"});
  CHECK(lineup_after({{"one", 50}, {"two", 50}}, {{"*", "any"}}).rows() == RowNames{"ant", "bee"});
  CHECK(lineup_after({{"one via Fast", 50}, {"one via Slow", 50}}, {{"one via Slow", "slow"}}).rows() ==
        RowNames{"ant@one", "ant@slow", "bee"});
}

TEST_CASE("a row's name holds nothing that a provider could use against a page or a spreadsheet") {
  CHECK(lineup_after({{"one", 50}, {"=<b>\"x\",\n" + std::string(100, 'y'), 50}}).current_row("ant") ==
        "ant@--b--x---" + std::string(51, 'y'));
}

}  // namespace
}  // namespace hustings
