#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace arena::plugin {

enum class Verdict : std::uint8_t {
  ok,
  unloadable,
  incompatible,
  nondeterministic,
  timeout,
  crash,
  memory,
  illegal_move,
  forbidden,
  compile_error,
  ambiguous,    // its files hold several bots, and the user must say which one plays
  no_compiler,  // this machine has none for its language, so nothing is known of the bot
};

// These names are public: they appear in JSON and in results files.
constexpr std::array verdict_names = {
    "ok",     "unloadable",   "incompatible", "nondeterministic", "timeout",   "crash",
    "memory", "illegal-move", "forbidden",    "compile-error",    "ambiguous", "no-compiler"};

constexpr std::string_view name_of(Verdict verdict) {
  return verdict_names.at(static_cast<std::size_t>(verdict));
}

constexpr std::optional<Verdict> verdict_named(std::string_view name) {
  for (std::size_t index = 0; index < verdict_names.size(); ++index) {
    if (name == verdict_names[index]) return static_cast<Verdict>(index);
  }
  return std::nullopt;
}

// Thrown when a plugin cannot be used. The message is a sentence or two for its author.
class Refusal : public std::runtime_error {
 public:
  Refusal(Verdict verdict, const std::string& detail)
      : std::runtime_error(detail), verdict_(verdict) {}

  Verdict verdict() const { return verdict_; }

 private:
  Verdict verdict_;
};

}  // namespace arena::plugin
