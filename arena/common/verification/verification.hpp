// Checks that the games of a results file follow from its rules, its seed and its bots.
#pragma once

#include "engine/runner/plan.hpp"
#include "engine/store/results.hpp"
#include "views/json.hpp"
#include "views/table.hpp"

namespace arena::verification {

struct DisputedGame {
  std::int64_t number = 0;  // in the contest, from 1
  sim::BySeat<std::string> names;
  std::string detail;
};

struct Disputes {
  static constexpr std::size_t max_listed = 10'000;

  std::int64_t count = 0;
  std::vector<DisputedGame> first;
};

struct Verification {
  std::filesystem::path file;
  store::Setup setup;
  std::string digest;
  std::int64_t games = 0;
  std::int64_t missing = 0;
  Disputes failed{};
  // These follow the rules, but depend on a timeout or on a bot that is marked nondeterministic.
  Disputes unconfirmed{};
  std::vector<std::string> warnings{};

  bool passed() const { return failed.count == 0 && missing == 0; }
};

// With `only`, it checks just the games of that entrant. Open the file with Access::inspect. Throws
// InputError, or jail::Undecided.
Verification verify_results(const store::Results& results, const plugin::Rules& rules,
                            const runner::Machine& machine, const runner::Progress& progress,
                            std::optional<contest::EntrantId> only = {});

std::string as_text(const Verification& verification, const views::Palette& palette);
views::Json as_json(const Verification& verification);

}  // namespace arena::verification
