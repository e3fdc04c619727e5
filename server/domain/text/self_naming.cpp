#include "server/domain/text/self_naming.hpp"

#include <optional>
#include <utility>

#include "server/domain/text/attribution.hpp"
#include "server/domain/text/stance.hpp"

namespace hustings {
namespace {

// A name is judged on this many bytes at most, which bounds both the text held back and the work.
constexpr std::size_t window = 200;

}  // namespace

struct Identities::Index : NameIndex {
  using NameIndex::NameIndex;
};

Identities::Identities(const std::vector<std::string>& names) : index_(std::make_shared<const Index>(names)) {}

// Nothing is decided on tokens that more text could change, which is why the split does not matter.
class SelfNamingMask::Scanner {
 public:
  Scanner(std::shared_ptr<const NameIndex> names, std::string_view message, std::string_view earlier)
      : names_(std::move(names)), tracker_(message), attribution_(*names_, std::string(earlier).append(message)) {}

  std::string scan(std::string_view chunk, bool last) {
    text_ += chunk;
    std::string shown;
    std::size_t scanned = 0;
    std::size_t safe = text_.size();
    while (true) {
      TokenReader reader(text_, last);
      const Token token = reader.at(scanned);
      scanned = token.begin;
      if (token.kind == Token::Kind::end) break;
      if (names_->may_start(token)) {
        const std::optional<std::size_t> length = own_name_length(token.begin, last);
        if (!length) {
          safe = token.begin;
          break;
        }
        if (*length > 0) {
          shown.append(text_, released_, token.begin - released_).append(name_mask);
          released_ = scanned = token.begin + *length;
          named_itself_ = true;
          continue;
        }
      }
      if (reader.starved()) break;
      tracker_.read(token);
      attribution_.read(token);
      scanned = token.end;
    }
    shown.append(text_, released_, safe - released_);
    text_.erase(0, scanned);
    released_ = safe - scanned;
    return shown;
  }

  [[nodiscard]] bool named_itself() const { return named_itself_; }

 private:
  [[nodiscard]] bool is_listening() const {
    const Stance stance = tracker_.stance();
    return stance != Stance::none && stance != Stance::adjectives;
  }

  // The bytes to mask at `begin`, which may be 0, or nothing if it is too early to tell.
  [[nodiscard]] std::optional<std::size_t> own_name_length(std::size_t begin, bool last) const {
    const std::string_view ahead = std::string_view(text_).substr(begin, window);
    TokenReader reader(ahead, last || ahead.size() == window);
    const auto name = names_->match(reader, reader.at(0));
    const auto own = [&](std::size_t end) { return is_own_name(tracker_.stance(), reader, end); };
    const auto claimed = [&] {
      return is_listening() && (own(name->end) || (tracker_.stance() == Stance::subject && own(name->family_end)));
    };
    const bool masked = name && (named_itself_ || claimed() || attribution_.gives_away(reader, *name));
    if (reader.starved()) return std::nullopt;
    return masked ? name->end : 0;
  }

  std::shared_ptr<const NameIndex> names_;
  StanceTracker tracker_;
  AttributionTracker attribution_;
  std::string text_;          // From the first token that is still unread.
  std::size_t released_ = 0;  // How much of text_ has been shown: an unfinished word that is no name.
  bool named_itself_ = false;
};

SelfNamingMask::SelfNamingMask(const Identities& identities, std::string_view message, std::string_view earlier)
    : scanner_(std::make_unique<Scanner>(identities.index_, message, earlier)) {}

SelfNamingMask::SelfNamingMask(SelfNamingMask&&) noexcept = default;
SelfNamingMask& SelfNamingMask::operator=(SelfNamingMask&&) noexcept = default;
SelfNamingMask::~SelfNamingMask() = default;

std::string SelfNamingMask::feed(std::string_view chunk) { return scanner_->scan(chunk, false); }

std::string SelfNamingMask::finish() { return scanner_->scan({}, true); }

bool SelfNamingMask::named_itself() const { return scanner_->named_itself(); }

}  // namespace hustings
