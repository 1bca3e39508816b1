#include "engine/runner/stored_plugins.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.hpp"
#include "engine/admission/admission.hpp"
#include "engine/plugin/file_kind.hpp"

namespace arena::runner {
namespace {

using admission::Kind;

bool is_same_game(const plugin::Rules& rules, const store::GameFacts& game) {
  return rules.identity() == game.identity && rules.text() == game.text() &&
         contest::ranking_of(rules.table()) == game.ranking;
}

// Returns null if no shipped game has these rules.
std::unique_ptr<const plugin::Rules> shipped_rules(const store::GameFacts& game,
                                                   const admission::Catalogue& catalogue) {
  if (std::ranges::count(catalogue.names(Kind::game), game.name) == 0) return nullptr;
  try {
    auto rules = catalogue.load_rules({game.name, ""}, game.settings);
    // An organiser's own game may have the name of a shipped one.
    const bool is_ours = game.shipped || rules->game().snapshot().hash() == game.plugin;
    return is_ours && is_same_game(*rules, game) ? std::move(rules) : nullptr;
  } catch (const InputError&) {
    return nullptr;  // its parameters have changed
  }
}

InputError unusable(const store::Results& results, const std::string& plugin,
                    const std::string& reason) {
  return results.error(
      fmt::format("its copy of {} cannot be used here. {}", in_quotes(plugin), reason));
}

plugin::Snapshot stored_snapshot(const store::Results& results, const Hash& plugin) {
  auto bytes = results.plugin_bytes(plugin);
  if (const auto reason = plugin::why_for_another_machine(bytes)) {
    throw results.error(fmt::format(
        "the code in it {}\n`arena standings` and `arena report` work on any machine.", *reason));
  }
  return plugin::Snapshot::of_bytes(std::move(bytes));
}

}  // namespace

std::unique_ptr<const plugin::Rules> stored_rules(const store::Results& results,
                                                  const admission::Catalogue& catalogue,
                                                  bool trust_game) {
  const auto& game = results.setup().game;
  if (auto rules = shipped_rules(game, catalogue)) return rules;
  if (!trust_game && !admission::has_run_game(game.plugin)) {
    throw results.error(
        fmt::format("its game, {}, neither ships with this arena nor has been run by you here, and "
                    "a game's code runs outside the jail. If you trust whoever made this file, add "
                    "--trust-game.",
                    in_quotes(game.name)));
  }
  try {
    const auto loaded = std::make_shared<const plugin::Game>(stored_snapshot(results, game.plugin));
    auto rules = std::make_unique<const plugin::Rules>(
        loaded, plugin::assign(loaded->parameters(), game.settings, {}));
    if (is_same_game(*rules, game)) return rules;
    throw unusable(results, game.name, "It is not the game that the file describes.");
  } catch (const plugin::Refusal& refusal) {
    throw unusable(results, game.name, refusal.what());
  }
}

std::vector<referee::Contestant> stored_contestants(const store::Results& results,
                                                    std::span<const store::Entrant> field,
                                                    const plugin::Rules& rules,
                                                    const Machine& machine,
                                                    std::filesystem::path python) {
  compile::Options options;
  const auto& recorded = results.setup().python;
  options.python =
      python.empty() && recorded ? compile::python_to_repeat(*recorded) : std::move(python);
  std::vector<admission::Entry> entries;
  for (const auto& entrant : field) {
    try {
      entries.push_back({.name = entrant.name,
                         .path = {},
                         .assignments = entrant.settings,
                         .stored = std::make_shared<const plugin::Snapshot>(
                             stored_snapshot(results, entrant.plugin))});
    } catch (const plugin::Refusal& refusal) {
      throw unusable(results, entrant.name, refusal.what());
    }
  }
  std::vector<referee::Contestant> contestants;
  for (auto& candidate :
       admission::load_entries(machine.jail, machine.compiler(options), entries,
                               {rules, results.setup().limits}, machine.parallelism)) {
    if (auto& fault = candidate.fault) {
      if (recorded && candidate.contestant.program.python) {
        fault->notes.push_back(
            fmt::format("It played with {}, at {}. Set PYTHON to a Python with the same packages.",
                        printable(recorded->text()), printable(recorded->program.string())));
      }
      throw unusable(results, candidate.entry.name, fault->account());
    }
    candidate.contestant.profile = field[contestants.size()].profile;
    candidate.contestant.likeness = field[contestants.size()].likeness;
    contestants.push_back(std::move(candidate.contestant));
  }
  return contestants;
}

}  // namespace arena::runner
