#pragma once

#include <functional>
#include <mutex>

#include "engine/admission/admission.hpp"
#include "engine/store/results.hpp"

namespace arena::runner {

// Keeps the checks of a contest's or match's bots in its results file.
class ChecksInResults : public admission::SavedChecks {
 public:
  // Returns the results file. If it does not exist and `make` is false, it may return null.
  using Opener = std::function<store::Results*(bool make)>;

  ChecksInResults(const store::Setup& setup, Opener open);

  std::optional<admission::TrialReport> find(Step step, const jail::BotProgram& bot) override;
  void save(Step step, const jail::BotProgram& bot, const admission::TrialReport& report) override;

 private:
  Hash key_of(Step step, const jail::BotProgram& bot) const;

  Hash terms_;
  Opener open_;
  std::mutex mutex_;
};

}  // namespace arena::runner
