#include "engine/jail/time_budget.hpp"

#include <fmt/core.h>

namespace arena::jail {

sim::Fault overrun_fault(const TimeBudget& budget, Duration used, bool has_answered,
                         plugin::Language language) {
  const bool may_loop = !has_answered && !budget.is_for_many_answers;
  auto advice = budget.is_for_moves ? fmt::format("Stop searching when {} is nearly used up.",
                                                  phrases_in(language).time_left)
                                    : "Do less work.";
  if (budget.is_for_moves && language == plugin::Language::python)
    advice += " Leave a margin, because Python may pause to grow a large table or to free one.";
  if (may_loop) advice += " Or else look for an endless loop.";
  return {sim::Verdict::timeout,
          fmt::format("It {} {}, which is more than the {} of CPU time allowed for {}.\n{}",
                      has_answered ? "took" : "was stopped after",
                      measured_text(budget.limit - budget.left + used), duration_text(budget.limit),
                      budget.purpose, advice)};
}

sim::Fault sleep_fault(const TimeBudget& budget) {
  return {sim::Verdict::timeout,
          fmt::format("It slept or waited for more than the {} that {} may take.\nTake out any "
                      "sleep, lock or read.",
                      duration_text(budget.limit + sleep_margin), budget.purpose)};
}

}  // namespace arena::jail
