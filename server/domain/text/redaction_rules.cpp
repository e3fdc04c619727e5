#include "server/domain/text/redaction_rules.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <string>

#include <fmt/format.h>
#include <re2/re2.h>

namespace hustings {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool matches(std::string_view text, const RE2& pattern) { return RE2::FullMatch({text.data(), text.size()}, pattern); }

bool has_card_checksum(std::string_view number) {
  int sum = 0;
  int digits = 0;
  for (auto c = number.rbegin(); c != number.rend(); ++c) {
    if (!is_digit(*c)) continue;
    const int value = (*c - '0') * (++digits % 2 == 0 ? 2 : 1);
    sum += value / 10 + value % 10;
  }
  return digits >= 13 && digits <= 19 && sum % 10 == 0;
}

bool has_seven_digits(std::string_view number) { return std::ranges::count_if(number, is_digit) >= 7; }

// Most long numbers are nobody's. One that is dialled starts with a nought, or is in groups of three, three and four.
bool looks_dialled(std::string_view number) {
  static const RE2 dialled(R"((?:.*\D)?(?:0(?:[ .\-)]{0,2}\d){8,12}|\d{3}[ .]\d{3}[ .]\d{4})(?:\D.*)?)");
  const bool binary = number.find_first_not_of("01 ") == number.npos && number.find('1') != number.npos;
  return !binary && matches(number, dialled);
}

// Names in code change between letters and digits only a few times.
bool looks_random(std::string_view word) {
  int changes = 0;
  for (std::size_t i = 1; i < word.size(); ++i) {
    changes +=
        std::isalnum(word[i - 1]) != 0 && std::isalnum(word[i]) != 0 && is_digit(word[i - 1]) != is_digit(word[i]);
  }
  return changes >= 5;
}

// What a pattern's first group matches goes, unless all of it matches `unless`, or `only_if` says no.
struct Form {
  const char* marker;
  std::string pattern;
  std::string unless;
  bool (*only_if)(std::string_view) = nullptr;
};

// Parts of several patterns.
const std::string ending = "(?:com|org|net|edu|gov|io|me|co|uk|us|ca|au|nz|ie|in|za|de|fr|es|nl|tv|gg|ly|info|social)";
const std::string digit_run = R"(\(?\d(?:(?:[ .\-/()]|  |\) | \(| - |\)-)?\d){5,40})";
const std::string then = R"([ :*_"=]{1,6})";  // Between a label and its value, in Markdown too.
const std::string small_words =
    "(?i:a|an|and|the|i|i'm|im|not|no|on|in|at|to|too|of|for|from|but|so|or|is|was|my|what|how|can|also|still|very|"
    "wrong|weak|strong|blocked|locked|spelt|spelled|being|required|incorrect|invalid|expired)";

std::vector<Form> contact_forms() {
  const std::string dot = R"((?:\.| dot | ?[(\[]dot[)\]] ?))";
  const std::string user = R"([a-z0-9][\w.%+'\\\-]{0,63})";
  const std::string spelt_user = R"(\w[\w+\-]{0,63}(?:)" + dot + R"([\w+\-]{1,63}){0,3})";
  const std::string label = R"([\w\-]{1,63})";
  const std::string host = "(?:" + label + R"(\.){1,5})" + ending;
  const std::string mailer = "(?:gmail|googlemail|hotmail|outlook|yahoo|icloud|protonmail|aol|btinternet|comcast)";
  const std::string path = R"([^\s<>"`)\]#]*(?:#[\w\-=&/]+)?)";
  return {
      {"[email]", "(?i)(" + user + "@" + label + R"((?:\.)" + label + R"(){0,8}\.[a-z]{2,24}))",
       R"(git@.*|.*@\dx\..*)"},
      {"[email]", "(?i)(" + user + " ?@ ?" + host + R"()\b)", "git@.*"},
      {"[email]", "(?i)(" + user + " ?@ ?" + mailer + "(?:(?: ?[.,] ?| dot )" + ending + R"(\b){0,2})\b)"},
      {"[email]", "(?i)(" + spelt_user + R"( ?[(\[{]at[)\]}] ?)" + label + "(?:" + dot + label + "){1,4})"},
      {"[email]",
       "(?i)(" + spelt_user + " at (?:(?:" + label + " dot ){1,3}|" + mailer + R"(\.(?:co\.)?))" + ending + R"()\b)",
       ".* at " + small_words + " dot .*"},
      {"[email]", R"((?i)\b([a-z]{1,30}[._\d][\w.]{0,30} at )" + host + R"()\b)"},
      {"[link]", R"((?i)\b((?:https?://|ftp://|www\.))" + path + ")"},
      {"[link]", R"((?i)\b()" + host + R"(/[\w@~])" + path + ")", R"((?i)(?:asp|vb)\.net/.*|socket\.io/.*)"},
      {"[link]", R"((?i)\bmy (?:web ?)?(?:site|blog|page|portfolio|domain)(?: is)?)" + then + "(" + host + R"()\b)"},
      {"[handle]", R"((?:^|[^\w@.])(@[a-zA-Z_][\w.]{1,29}\w[(/]?|/?u/[\w\-]{3,20}\(?))",
       R"(.*[(/]|@(?i:property|override|media|param|returns?|throws|import|dataclass|staticmethod|classmethod|)"
       R"(abstractmethod|keyframes|deprecated|test|component|autowired|entity|state|total|type|\w+\.setter))"},
      {"[phone]", R"((\+ ?)" + digit_run + ")", R"(\+ ?\d+00000)", has_seven_digits},
      {"[phone]",
       R"((?i)\b(?:phone|tel|telephone|mobile|cell|call|ring|text|whatsapp|fax|my number))"
       R"((?: (?:me|us|him|her|number|no|is|on|at)\b){0,3}\.?)" +
           then + "(" + digit_run + ")",
       "", has_seven_digits},
      {"[phone]", R"(((?:\(\d{3}\) ?|\b\d{3}[.\-])\d{3}[.\-]\d{4})\b)"},
      {"[phone]", R"(\b([2-9]\d\d-\d{4})\b)", R"(\d\d0-\d{3}0|[6-9]\d\d-10\d\d)"},  // Not ranges, or years.
  };
}

std::vector<Form> number_forms() {
  const std::string date = R"((?:19|20)\d\d(?:[-./]\d\d?[-./]\d\d?)?|\d\d?[-./]\d\d?[-./](?:19|20)\d\d)";
  const std::string decimal = R"((?:0|[1-9]\d*)\.\d+)";
  const std::string plain = R"((?:\d|[1-9]\d|[1-9]\d*00))";  // Small or round.
  const std::string nobodys = fmt::format(
      "{}|{}|{}|{}|{}", R"(\(?)" + decimal + "(?:(?: |-| - )(?:" + decimal + "|" + plain + "))*",
      R"([1-9]\d{0,2}(?:[ .]\d{3})*[ .]000|[1-9]\d{0,3}0{5,}|214748364[78]|429496729[56])",  // Amounts and limits.
      R"(\(?)" + plain + R"((?:(?:[ \-/]| - ))" + plain + ")+",                              // Lists and ranges.
      R"(97[89]-[\d\-]{13})",                                                                // Books.
      R"(\(?(?:)" + date + R"()(?:(?: |-| - |\) \()(?:)" + date + R"(|\d\d))*)");
  return {
      {"[ip]", R"(\b((?:(?:25[0-5]|2[0-4]\d|1?\d?\d)\.){3}(?:25[0-5]|2[0-4]\d|1?\d?\d))\b)",
       R"((?:0|10|127|192\.168|255)\..*|(?:\d\.){3}\d)"},
      {"[ip]", R"((?i)\b((?:[0-9a-f]{1,4}:){5,7}[0-9a-f]{1,4}|)"
               R"([0-9a-f]{4}(?::[0-9a-f]{1,4}){0,5}::(?:[0-9a-f]{1,4}:){0,5}[0-9a-f]{1,4})\b)"},
      {"[account]", R"(\b([A-Z]{2}\d\d(?: ?[A-Z0-9]{4}){2,7}(?: ?[A-Z0-9]{1,3})?)\b)", "", has_seven_digits},
      {"[account]",
       R"((?i)\b(?:sort(?: code)?|acct|account(?: number| no\.?)?|routing number)(?: is)?)" + then + "(" + digit_run +
           ")",
       R"(\d\d?(?: \d\d?){3,})"},
      {"[card]", R"(\b([2-6](?:[ \-]?\d){12,18})\b)", "", has_card_checksum},
      {"[id]", R"(\b(\d{3}-\d\d-\d{4}|(?i:[a-z]{2} ?\d\d ?\d\d ?\d\d ?[a-d])|[A-Z]{1,2}\d{7,9})\b)"},
      {"[id]", R"((?i)\b([0-9a-f]{24}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})\b)"},
      {"[secret]",
       R"(\b((?:sk-|[spr]k_(?:live|test)_|gh[pousr]_|github_pat_|xox[abp]-|hf_|AIza|AKIA)[\w\-]{16,}|eyJ[\w\-.]{20,}))"},
      {"[secret]", R"(([\w\-+]{20,}))", R"((?:[a-zA-Z\d]{1,9}_){4,}\w+|(?:0x)?[0-9a-f]+)", looks_random},
      {"[secret]", R"((?i)\bmy (?:\w{1,20} )?(?:password|passcode|pin) is)" + then + R"((\S{3,64}))", small_words},
      {"[secret]", R"((?i)\b(?:password|passcode)\**: ?\** ?"?([^\s"]{4,64}))", R"(\D*)"},
      {"[number]", "(" + digit_run + ")", nobodys, looks_dialled},
      {"[number]",
       R"((?i)\b(?:passport|licen[cs]e|nhs|ssn|social security|policy|membership|student|employee|patient|customer))"
       R"((?: (?:number|no|id|is)\b){0,3}\.?)" +
           then + "(" + digit_run + ")",
       "", has_seven_digits},
  };
}

std::vector<Form> person_forms() {
  const std::string word = R"([\w'\-]{1,30})";
  const std::string my_name = R"(\b(?i:my (?:full |first |last |sur)?name(?: is|'s)))" + then;
  const std::string surnames = R"((?: (?:van |von |der? |da |la |bin |al |[A-Z]\. ){0,4}[A-Zx])" + word + ")";
  const std::string not_streets =
      ".* (?:(?:Supreme|High|Crown|District) Court|Wall Street|Google Drive|Best (?:Way|Place)|Times Square)";
  return {
      {"[address]",
       R"(\b(\d{1,5}[A-Za-z]?,? (?:[A-Z][\w'.\-]{0,24} |\d{1,3}(?:st|nd|rd|th) ){1,3})"
       R"((?:Street|St|Road|Rd|Avenue|Ave|Lane|Ln|Drive|Dr|Close|Court|Ct|Way|Boulevard|Blvd|Place|Terrace|Crescent|)"
       R"(Gardens|Square|Grove|Circle|Parkway|Highway|Hill|Mews))\b)",
       not_streets},
      {"[address]",
       R"((?i)\b(?:to|at|is) (\d{1,4}[a-z]? (?:)" + word + R"( ){1,2}(?:street|road|avenue|crescent|terrace))\b)",
       not_streets},
      {"[address]", R"((?i)\b(?:live at|living at|address is:?) (\d{1,5}[a-z]?,?(?: )" + word + "){1,3})",
       R"(\d+ (?:feet|ft|met(?:re|er)s)\b.*)"},
      {"[address]", R"((?i)\b(p\.?o\.? box \d{1,6})\b)"},
      {"[postcode]", R"((?i)\b([a-pr-uwyz][a-hk-y]?\d[a-z\d]? \d[abd-hjlnp-uw-z]{2})\b)",
       R"(.* \d(?:st|nd|rd|th|[gt]b|[GT]B|lb|ft|hr|oz|iu))"},
      {"[postcode]", R"(\b([A-PR-UWYZ][A-HK-Y]?\d[A-Z\d]?\d[ABD-HJLNP-UW-Z]{2})\b)"},
      {"[postcode]",
       R"((?i)\b(?:post|zip) ?(?:code)?(?: is)?)" + then + R"((\d{5}(?:-\d{4})?|[a-z]{1,2}\d[a-z\d]? ?\d[a-z]{2})\b)"},
      {"[postcode]", R"(\b[A-Z][a-z]{2,20}(?:,? [A-Z]{2}|,(?: [A-Z][a-z]{2,15}){1,2}),? (\d{5}(?:-\d{4})?)\b)"},
      {"[name]", my_name + R"(((?:(?i:dr|mrs?|ms|prof)\.? )?)" + word + surnames + "{0,3})", small_words},
      {"[name]", my_name + R"(([a-z]{2,30} [a-z])" + word + R"()\b)", small_words + " .*|.* " + small_words},
      {"[name]", R"((?m)^[ *\-]{0,4}(?:Full [Nn]ame|Name)\**:\** ([A-Z])" + word + surnames + "{1,3})"},
      {"[date]",
       R"((?i)\b(?:date of birth|d\.?o\.?b\.?|i was born|my birthday)(?: is)?)" + then + "(?:on )?(?:the )?" +
           R"((\d{1,4}[\-./]\d\d?[\-./]\d{1,4}|(?:\d\d?\w{0,2} (?:of )?[a-z]{3,9}|[a-z]{3,9} \d\d?(?:st|nd|rd|th)?)\b(?:,? \d{4})?))"},
  };
}

struct Rule {
  explicit Rule(const Form& given) : form(given), pattern(given.pattern), unless(given.unless) {}

  bool confirms(std::string_view found) const {
    return !found.empty() && !matches(found, unless) && (form.only_if == nullptr || form.only_if(found));
  }

  Form form;
  RE2 pattern;
  RE2 unless;
};

// Code is full of things that only look personal. These are personal there too.
bool holds_in_code(const Form& form) {
  const std::string_view marker = form.marker;
  return marker == "[email]" || marker == "[card]" || marker == "[phone]" ||
         (marker == "[secret]" && form.only_if == nullptr);
}

// For each character, whether it is between Markdown's backticks or fences.
std::vector<bool> code_in(const re2::StringPiece& text) {
  static const RE2 code("(?s)```.*?```|`[^`\\n]+`");
  std::vector<bool> is_code(text.size());
  re2::StringPiece found;
  for (std::size_t from = 0; code.Match(text, from, text.size(), RE2::UNANCHORED, &found, 1);) {
    const auto start = found.data() - text.data();
    std::fill_n(is_code.begin() + start, found.size(), true);
    from = start + found.size();
  }
  return is_code;
}

const std::deque<Rule>& rules() {
  static const std::deque<Rule> all = [] {
    std::deque<Rule> list;
    for (const auto& forms : {contact_forms(), number_forms(), person_forms()}) {
      for (const Form& form : forms) list.emplace_back(form);
    }
    return list;
  }();
  return all;
}

}  // namespace

std::vector<PersonalSpan> find_personal_spans(std::string_view ascii) {
  const re2::StringPiece text(ascii.data(), ascii.size());
  const std::vector<bool> is_code = code_in(text);
  std::vector<PersonalSpan> found;
  for (const Rule& rule : rules()) {
    std::array<re2::StringPiece, 2> groups;
    for (std::size_t from = 0; rule.pattern.Match(text, from, text.size(), RE2::UNANCHORED, groups.data(), 2);) {
      std::string_view span(groups[1].data(), groups[1].size());
      const std::size_t start = span.data() - ascii.data();
      from = start + span.size();
      // The sentence's own punctuation and emphasis stay.
      span = span.substr(0, span.find_last_not_of(".,;:!?*'") + 1);
      if (rule.confirms(span) && (!is_code[start] || holds_in_code(rule.form)))
        found.push_back({start, start + span.size(), rule.form.marker});
    }
  }
  return merged_spans(std::move(found));
}

std::vector<PersonalSpan> merged_spans(std::vector<PersonalSpan> spans) {
  std::ranges::stable_sort(spans, {}, &PersonalSpan::start);
  std::vector<PersonalSpan> merged;
  for (const PersonalSpan& span : spans) {
    if (merged.empty() || span.start >= merged.back().end) merged.push_back(span);
    merged.back().end = std::max(merged.back().end, span.end);
  }
  return merged;
}

}  // namespace hustings
