#pragma once

#include <stdexcept>
#include <string>

namespace hustings {

// A request that is turned down, with a stable code and a message that is safe to show a participant.
class Refusal : public std::runtime_error {
 public:
  enum class Kind {
    malformed,
    unauthorized,
    forbidden,
    not_found,
    out_of_order,
    invalid,
    too_fast,
    upstream,
    unavailable
  };

  Refusal(Kind kind, const char* code, const std::string& message)
      : std::runtime_error(message), kind_(kind), code_(code) {}

  static Refusal invalid(const std::string& message) { return {Kind::invalid, "invalid_value", message}; }
  static Refusal not_found(const std::string& message) { return {Kind::not_found, "not_found", message}; }
  static Refusal unauthorized(const std::string& message) { return {Kind::unauthorized, "unauthorized", message}; }
  static Refusal forbidden(const char* code, const std::string& message) { return {Kind::forbidden, code, message}; }
  static Refusal out_of_order(const char* code, const std::string& message) {
    return {Kind::out_of_order, code, message};
  }

  Kind kind() const { return kind_; }
  const char* code() const { return code_; }

 private:
  Kind kind_;
  const char* code_;
};

}  // namespace hustings
