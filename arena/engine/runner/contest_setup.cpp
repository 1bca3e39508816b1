#include "engine/runner/contest_setup.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "engine/runner/record.hpp"

namespace arena::runner {
namespace {

// Every command that opens the results reads these records, so they must be small.
constexpr std::int64_t max_test_game_turns = 100'000;

std::optional<jail::Interpreter> python_of(std::span<const referee::Contestant> contestants) {
  for (const auto& contestant : contestants) {
    if (const auto& python = contestant.program.python) return *python->interpreter;
  }
  return std::nullopt;
}

}  // namespace

store::Setup setup_of(const Plan& plan, const plugin::Rules& rules, const Machine& machine) {
  if (plan.record_moves && rules.shape().max_turns > max_recorded_turns) {
    throw InputError(
        fmt::format("a game can be longer than the {} that can be recorded. Shorten it, or for a "
                    "contest set record = \"none\" under [tournament].",
                    counted(max_recorded_turns, "turn")));
  }
  if (plan.tournament.self_play &&
      (rules.seats() > 2 || std::ranges::none_of(stages_of(plan), &contest::Stage::self_play))) {
    throw InputError(
        "self_play is for a round robin or a gauntlet, in a game of two seats. Take it out of "
        "[tournament].");
  }
  const bool shipped = machine.catalogue.locate(admission::Kind::game, plan.game.value()).shipped;
  return {plan.name,          plan.seed.value_or(""), store::facts_of(rules, shipped),
          plan.limits,        stages_of(plan),        plan.shard,
          /*is_match=*/false, machine.jail.layers()};
}

void reuse_passed_checks(std::vector<admission::Candidate>& candidates,
                         const store::Results& results, const store::Setup& setup) {
  if (!results.has_setup()) return;
  const auto& earlier = results.setup();
  for (auto& candidate : candidates) {
    const auto* known = earlier.entrant_named(candidate.entry.name);
    if (candidate.fault || known == nullptr || !known->profile ||
        known->key(earlier.game) != entrant_of(candidate).key(setup.game)) {
      continue;
    }
    // `replay` admits more than the other rules do, and only it finds out which bots are timed.
    const auto rule = setup.limits.determinism;
    if (rule != earlier.limits.determinism &&
        (known->nondeterminism || earlier.limits.determinism == contest::Determinism::replay)) {
      continue;
    }
    if (known->nondeterminism) {
      if (rule != contest::Determinism::warn) continue;
      candidate.warning = {sim::Verdict::nondeterministic, *known->nondeterminism};
    }
    candidate.set_profile(*known->profile);
    candidate.play_hash = known->play_hash;
  }
}

store::Entrant entrant_of(const admission::Candidate& candidate) {
  const auto& [name, program, profile, likeness] = candidate.contestant;
  store::Entrant entrant{.name = name,
                         .plugin = program.library->hash(),
                         .content = candidate.content(),
                         .settings = plugin::assignments_of(program.settings),
                         .profile = profile,
                         .play_hash = candidate.play_hash,
                         .likeness = likeness};
  // A match plays a bot even if it has failed the check.
  const auto& found = candidate.fault ? candidate.fault : candidate.warning;
  if (found && found->verdict == sim::Verdict::nondeterministic) {
    entrant.nondeterminism = found->account();
  }
  return entrant;
}

store::EntryReport entry_report_of(const admission::Candidate& candidate,
                                   const store::GameFacts& game,
                                   const admission::TrialTerms& terms) {
  store::EntryReport entry_report{candidate.entry.name, candidate.code_hash,
                                  candidate.compiler_warnings};
  entry_report.fingerprint = candidate.entry.fingerprint;
  if (!candidate.failed_game || candidate.failed_game->record.turns > max_test_game_turns)
    return entry_report;
  try {
    entry_report.failed_game = store::text_of(record_of(candidate, game, terms));
  } catch (const InputError&) {
    // The game is too large for a record. The contest goes on without it.
  }
  return entry_report;
}

std::optional<std::string> warning_on_python(const store::Setup& earlier,
                                             std::span<const referee::Contestant> contestants) {
  const auto now = python_of(contestants);
  if (!now || !earlier.python || now->text() == earlier.python->text()) return std::nullopt;
  return fmt::format(
      "the stored games were played with {}, and this is {}.\nA bot may play "
      "otherwise with it. To use another, set PYTHON to its path.",
      printable(earlier.python->text()), printable(now->text()));
}

void store_setup(store::Results& results, store::Setup setup, const plugin::Rules& rules,
                 std::span<const referee::Contestant> contestants) {
  setup.python = python_of(contestants);
  results.set_setup(setup, [&](const Hash& hash) {
    const auto bot = std::ranges::find(contestants, hash, [](const auto& contestant) {
      return contestant.program.library->hash();
    });
    return (bot != contestants.end() ? *bot->program.library : rules.game().snapshot()).bytes();
  });
}

void forget_wrongly_shared_games(store::Results& results,
                                 std::span<const referee::Contestant> contestants,
                                 std::vector<std::string>& warnings) {
  if (!results.has_setup()) return;
  const auto& setup = results.setup();
  std::vector<std::string> names;
  for (const auto& contestant : contestants) {
    const auto* known = setup.entrant_named(contestant.name);
    if (known == nullptr || !known->profile || !known->profile->can_share() ||
        !contestant.must_play_solo()) {
      continue;
    }
    results.forbid_sharing(static_cast<contest::EntrantId>(known - setup.field.data()));
    names.push_back(in_quotes(contestant.name));
  }
  if (names.empty()) return;
  warnings.push_back(fmt::format(
      "the stored games of {} shared a process, where one game could affect another. They have "
      "been played again, each in a process of its own.",
      listed(names)));
}

void warn_of_other_stages(const store::Setup& earlier, const store::Setup& setup,
                          std::vector<std::string>& warnings) {
  if (setup.extends(earlier)) return;
  std::vector<std::string> stages;
  stages.reserve(earlier.stages.size());
  for (const auto& stage : earlier.stages) {
    stages.push_back(fmt::format("{} with {} a match{}", name_of(stage.format),
                                 counted(stage.games, "game"),
                                 stage.self_play ? " and self_play" : ""));
  }
  warnings.push_back(
      fmt::format("the results file was last played otherwise: {}.\nIt now follows this command. "
                  "No game is deleted: run it as before to get those results back.",
                  joined(stages, ", then ")));
}

std::optional<std::string> head_to_head_error(const plugin::Rules& rules, const std::string& what) {
  if (rules.table().ranking != ARENA_RANK_BY_PAYOFF) return std::nullopt;
  return fmt::format(
      "{} goes by who outscores whom, but the aim in {} is a high score of one's own.\nUse a round "
      "robin or a gauntlet, which rank by that score.",
      what, printable(rules.game().name()));
}

std::optional<std::string> stages_error(const plugin::Rules& rules, const store::Setup& setup) {
  if (std::ranges::none_of(setup.stages, contest::pairs_by_results, &contest::Stage::format))
    return std::nullopt;
  return head_to_head_error(rules, "a Swiss or knockout");
}

}  // namespace arena::runner
