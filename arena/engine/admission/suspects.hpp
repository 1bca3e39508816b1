// What a library's imports say about where it may get its chance from. An import alone is no
// offence: a bot may time itself for a log line.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "engine/jail/fake_environment.hpp"

namespace arena::admission {

class Suspects {
 public:
  explicit Suspects(std::string_view library);

  jail::Source::Set sources() const { return sources_; }
  // It has the means to draw chance from the system: entropy, or a seed and a source for it.
  bool may_draw_chance() const { return may_draw_chance_; }
  // For such a bot, if it has passed.
  std::optional<std::string> caution() const;
  // Two sentences for a bot whose moves depend on that one source, or on none that is known: the
  // likely cause, and the fix.
  std::string explain(jail::Source::Set source) const;

 private:
  std::string calls_of(jail::Source::Set source) const;
  const char* advice_on_entropy() const;

  bool is_rust_;
  std::set<std::string> imports_;
  jail::Source::Set sources_ = jail::Source::none;
  bool may_draw_chance_ = false;
};

}  // namespace arena::admission
