#include "server/domain/text/unicode.hpp"

#include <doctest/doctest.h>

using namespace hustings;

TEST_CASE("blank text is white space and invisible characters") {
  for (const auto* text : {"", " \t\r\n", "\u00A0\u3000\u2028", "\u200B\u200D\uFEFF\u00AD", "\u3164\u2800\uFE0F"}) {
    CHECK(is_blank(text));
  }
  for (const auto* text : {".", " a ", "\u200B好", "🙂", "\xFF"}) CHECK_FALSE(is_blank(text));
}

TEST_CASE("characters are code points, and a stray byte is one") {
  CHECK(count_characters("aé好🙂") == 4);
  CHECK(count_characters("a\xE5\xA5") == 3);
  CHECK(advance_characters("aé好🙂", 1, 2) == 6);
  CHECK(advance_characters("aé好🙂", 3, 0) == 3);
  CHECK(advance_characters("aé好🙂", 3, 99) == 10);
}

TEST_CASE("folding drops case, width, spacing and punctuation, and keeps marks") {
  CHECK(fold_words("Straße, ＡＢ 1!") == "strasseab1");
  CHECK(fold_words("CAFÉ") == fold_words("cafe\u0301"));
  CHECK(fold_words("कि") != fold_words("का"));
}
