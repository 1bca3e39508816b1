#include "engine/runner/replay.hpp"

#include <fmt/core.h>

#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "engine/runner/stored_plugins.hpp"

namespace arena::runner {

void require_moves(const store::Results& results, const store::GamePlace& place,
                   const store::StoredGame& game) {
  if (game.has_moves) return;
  throw results.error(
      fmt::format("the moves of game {} were not recorded. Play the contest into a new file, "
                  "without record = \"none\".",
                  grouped(place.game)));
}

contest::EntrantId id_of(const store::Setup& setup, const std::string& name) {
  if (const auto* entrant = setup.entrant_named(normalised(name))) {
    return static_cast<contest::EntrantId>(entrant - setup.field.data());
  }
  std::vector<std::string> names;
  names.reserve(setup.field.size());
  for (const auto& entrant : setup.field) names.push_back(entrant.name);
  throw InputError(unknown_word("entrant", name, names));
}

void check_moves(const store::Results& results, const store::GamePlace& place,
                 const store::StoredGame& game, const sim::GameRecord& replayed) {
  if (game.record.hash() == replayed.hash() && game.record.moves == replayed.moves) return;
  throw results.error(
      fmt::format("game {} does not follow from its moves. Run `arena verify` on the file.",
                  grouped(place.game)));
}

sim::GameRecord replayed(const store::Setup& setup, const plugin::Rules& rules,
                         const contest::Seed& seed, const store::StoredGame& game,
                         const sim::TurnViewer& viewer, const sim::QuietViewer& quiet_viewer) {
  return sim::replay(rules, seed.fixture(setup.identity(game.slot), {}), game.record,
                     {.viewer = viewer, .quiet_viewer = quiet_viewer})
      .record;
}

Replayer::Replayer(const store::Results& results, const admission::Catalogue& catalogue,
                   bool trust_game)
    : Replayer(results, stored_rules(results, catalogue, trust_game)) {}

Replayer::Replayer(const store::Results& results, std::shared_ptr<const plugin::Rules> rules)
    : results_(results), rules_(std::move(rules)), seed_(results.setup().make_seed()) {}

sim::GameRecord Replayer::replay(const store::GamePlace& place, const store::StoredGame& game,
                                 const sim::TurnViewer& viewer,
                                 const sim::QuietViewer& quiet_viewer) const {
  require_moves(results_, place, game);
  auto record = replayed(setup(), *rules_, seed_, game, viewer, quiet_viewer);
  check_moves(results_, place, game, record);
  return record;
}

void read_moves(const store::Results& results, store::StoredGame& game) {
  const auto slot = game.slot;
  results.for_each_game({slot.entrants, slot.number, slot.number + 1}, true,
                        [&](store::StoredGame& whole) { game = std::move(whole); });
}

}  // namespace arena::runner
