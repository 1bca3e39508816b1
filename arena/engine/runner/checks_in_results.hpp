#pragma once

#include <functional>
#include <mutex>

#include "engine/admission/admission.hpp"
#include "engine/store/results.hpp"

namespace arena::runner {

// Keeps the checks of a contest's or match's bots in its results file.
class ChecksInResults : public admission::SavedChecks {
 public:
  // Gives the file. It may give null for one that does not exist, unless that is to be made.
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
