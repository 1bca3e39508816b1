#pragma once

#include <filesystem>

#include "engine/runner/plan.hpp"
#include "engine/store/summary.hpp"

namespace arena::results {

struct DisputedGame {
  std::int64_t number = 0;  // in the contest, from 1
  sim::BySeat<std::string> names;
  std::string detail;
};

struct Disputes {
  static constexpr std::size_t most_listed = 10'000;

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
  // These keep to the rules, but hang on a timeout or on a bot that is marked nondeterministic.
  Disputes unconfirmed{};

  bool passed() const { return failed.count == 0 && missing == 0; }
};

Verification verify_results(const std::filesystem::path& file, bool trust_game,
                            const runner::Machine& machine, const runner::Progress& progress);

}  // namespace arena::results
