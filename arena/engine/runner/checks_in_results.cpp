#include "engine/runner/checks_in_results.hpp"

namespace arena::runner {
namespace {

Hash hash_of_check_terms(const store::Setup& setup) {
  const auto& limits = setup.limits;
  Hasher hasher("terms of a check");
  hasher.hash(setup.game.edition()).text(setup.game.text());
  limits.add_to(hasher);
  return hasher.number(static_cast<int>(limits.determinism)).finish();
}

}  // namespace

ChecksInResults::ChecksInResults(const store::Setup& setup, Opener open)
    : terms_(hash_of_check_terms(setup)), open_(std::move(open)) {}

Hash ChecksInResults::key_of(Step step, const jail::BotProgram& bot) const {
  Hasher hasher("check");
  hasher.hash(terms_).number(static_cast<int>(step)).hash(bot.library->hash());
  for (const auto& setting : plugin::assignments_of(bot.settings)) {
    hasher.text(setting.key).text(setting.value);
  }
  return hasher.finish();
}

std::optional<admission::TrialReport> ChecksInResults::find(Step step,
                                                            const jail::BotProgram& bot) {
  const std::scoped_lock lock(mutex_);
  const auto* results = open_(false);
  return results != nullptr ? results->saved_check(key_of(step, bot)) : std::nullopt;
}

void ChecksInResults::save(Step step, const jail::BotProgram& bot,
                           const admission::TrialReport& report) {
  const std::scoped_lock lock(mutex_);
  open_(true)->save_check(key_of(step, bot), report);
}

}  // namespace arena::runner
