// Finds the imports of a library that could make it nondeterministic. An import alone is not a
// fault: a bot may read a clock only to log its time.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "engine/jail/fake_environment.hpp"
#include "engine/plugin/snapshot.hpp"

namespace arena::admission {

class SuspectImports {
 public:
  explicit SuspectImports(const plugin::Snapshot& bot);

  jail::HiddenInput::Set inputs() const { return inputs_; }
  void add(jail::HiddenInput::Set seen) { inputs_ |= seen; }
  // Returns true if the bot can get random numbers from the system: it imports entropy, or both a
  // seeding function and an input to seed it with.
  bool may_use_randomness() const { return may_use_randomness_; }
  // Returns true if the bot takes blocks from the heap, whose addresses it could use by mistake.
  bool allocates() const { return allocates_; }
  // Returns a note for a bot that may use randomness, to show if it passes the check.
  std::optional<std::string> caution() const;
  // Returns the likely cause and the fix for a bot whose moves depend on this one input. `none`
  // means that the input is unknown.
  std::string explain(jail::HiddenInput::Set input) const;

 private:
  std::string calls_of(jail::HiddenInput::Set input) const;
  std::string advice_on_randomness() const;
  std::string advice_on_entropy() const;

  plugin::Language language_;
  std::set<std::string> imports_;
  jail::HiddenInput::Set inputs_ = jail::HiddenInput::none;
  bool may_use_randomness_ = false;
  bool allocates_ = false;
};

}  // namespace arena::admission
