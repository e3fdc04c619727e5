#include "server/domain/text/quality.hpp"

#include <ostream>
#include <vector>

#include <doctest/doctest.h>

#include "server/domain/text/word_list.hpp"

using namespace hustings;

namespace {

std::string_view flag_of(std::string_view text, const std::vector<std::string>& earlier = {},
                         const std::vector<std::string>& elsewhere = {}) {
  const auto flag = check_message(text, earlier, elsewhere);
  return flag ? name(*flag) : "none";
}

}  // namespace

TEST_CASE("an opening that asks nothing is flagged") {
  for (const auto text :
       entries("hi|Hi!|hiiii|Hello there|test 123|asdf|asdasd|lkjh|asdkjhasd|sdfsdf|qwerty asdf|...|???|🙂|x|"
               "aaaaaa|hahaha|12345|ＴＥＳＴ|你好！|啊啊啊啊|こんにちは|안녕하세요|ㅋㅋㅋ|Привет|фыва|नमस्ते|สวัสดีครับ")) {
    CAPTURE(text);
    CHECK(flag_of(text) == "throwaway_opening");
    CHECK(flag_of(text, {"Explain photosynthesis"}) == "none");
  }
  CHECK(flag_of(std::string(20000, 'z')) == "throwaway_opening");
}

TEST_CASE("a short real opening is not flagged") {
  for (const auto text :
       entries("Explain photosynthesis|什么是黑洞？|2+2?|1+1+1|12*3|1984|Hi, what is DNA?|history|Alaska|"
               "strengths|rhythms|HTML|typewriter|Wert|Geschichtsschreibung|How are you?|test my French|"
               "猫|俳句を作って|블랙홀이란?|หลุมดำคืออะไร|योग क्या है?|Mitä kuuluu?|couscous|Notes|What is qwerty?")) {
    CAPTURE(text);
    CHECK(flag_of(text) == "none");
  }
}

TEST_CASE("the third one-word message in a row is flagged") {
  for (const auto word : entries("yes|ok!|k|👍|好的|はい|네|ครับ|हाँ|да|interesting|продолжайте")) {
    CAPTURE(word);
    const std::string text(word);
    CHECK(flag_of(text, {"Tell me a story"}) == "none");
    CHECK(flag_of(text, {"Tell me a story", text}) == "none");
    CHECK(flag_of(text, {"Tell me a story", text, text}) == "one_word_run");
    CHECK(flag_of(text, {"Tell me a story", text, "What happened next?"}) == "none");
  }
}

TEST_CASE("quiz answers and sentences without spaces are not one-word messages") {
  for (const auto word :
       entries("B|c)|42|3.14|go on|为什么会这样|もっと詳しく|설명해주세요|อธิบายเพิ่มเติม|açıklayabilirsin")) {
    CAPTURE(word);
    CHECK(flag_of(word, {"Quiz me", "yes", "no"}) == "none");
  }
}

TEST_CASE("a long message sent again is flagged in any conversation") {
  const std::string first = "Plan a three-day walking holiday in the hills for two people.";
  CHECK(flag_of(first, {first, "Thanks a lot"}) == "repeated_message");
  CHECK(flag_of("plan a three day  walking holiday in the hills, for TWO people!", {}, {first}) == "repeated_message");
  CHECK(flag_of("请详细解释一下黑洞是怎样形成的", {"请详细解释一下，黑洞是怎样形成的？"}) == "repeated_message");
  CHECK(flag_of("Plan a three-day walking holiday in the hills for six people.", {first}) == "none");
  CHECK(flag_of("Can you give me another example?", {"Can you give me another example?"}) == "none");
  const std::string code = "Why does this fail to compile? int total = first + second";
  CHECK(flag_of(code + ";", {code}) == "none");
  CHECK(flag_of(code, {code}) == "repeated_message");
}
