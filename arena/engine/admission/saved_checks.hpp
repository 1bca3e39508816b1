#pragma once

#include <optional>

#include "engine/admission/trial.hpp"

namespace arena::admission {

// What earlier runs found out about a bot with the same settings, even if those runs were
// interrupted. It is thread-safe.
class SavedChecks {
 public:
  enum class Step { loading, trial };

  virtual ~SavedChecks() = default;

  virtual std::optional<TrialReport> find(Step step, const jail::BotProgram& bot) = 0;
  virtual void save(Step step, const jail::BotProgram& bot, const TrialReport& report) = 0;
};

}  // namespace arena::admission
