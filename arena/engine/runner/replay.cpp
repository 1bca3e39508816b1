#include "engine/runner/replay.hpp"

#include "base/error.hpp"
#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "engine/referee/verification.hpp"
#include "engine/runner/stored_plugins.hpp"

namespace arena::runner {
namespace {

void require_moves(const store::Results& results, const store::GamePlace& place,
                   const store::StoredGame& game) {
  if (game.has_moves) return;
  throw InputError(printable(results.path().string()),
                   "the moves of game " + grouped(place.game) +
                       " were not recorded. Play the contest into a new file, without record = "
                       "\"none\".");
}

}  // namespace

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
  if (!referee::breach_of_rules(game.record, replayed)) return;
  throw InputError(printable(results.path().string()),
                   "game " + grouped(place.game) +
                       " does not follow from its moves. Run `arena verify` on the file.");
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
    : results_(results), rules_(std::move(rules)), seed_(results.setup().dice()) {}

sim::GameRecord Replayer::replay(const store::GamePlace& place, const store::StoredGame& game,
                                 const sim::TurnViewer& viewer,
                                 const sim::QuietViewer& quiet_viewer) const {
  require_moves(results_, place, game);
  auto record = replayed(setup(), *rules_, seed_, game, viewer, quiet_viewer);
  check_moves(results_, place, game, record);
  return record;
}

ChosenGame find_game(const store::Results& results, const GameChoice& choice) {
  const auto& names = choice.names;
  std::optional<contest::Pair> pair;
  if (!names.empty()) {
    pair = contest::pair_of(id_of(results.setup(), names[0]), id_of(results.setup(), names[1]));
  }
  std::optional<ChosenGame> chosen;
  std::int64_t count = 0;
  store::for_each_game(results, false, [&](const store::GamePlace& place, store::StoredGame& game) {
    if ((!pair || *pair == game.slot.entrants) && ++count == choice.number) chosen = {place, game};
  });
  if (!chosen) {
    throw InputError(
        printable(results.path().string()),
        "it has " + counted(count, "game") +
            (pair ? " between " + in_quotes(names[0]) + " and " + in_quotes(names[1]) : "") +
            ", so no game " + grouped(choice.number) +
            ". `arena export RESULTS games` lists them.");
  }
  return *chosen;
}

void read_moves(const store::Results& results, store::StoredGame& game) {
  const auto slot = game.slot;
  results.for_each_game({slot.entrants, slot.number, slot.number + 1}, true,
                        [&](store::StoredGame& whole) { game = std::move(whole); });
}

ChosenGame choose_game(const store::Results& results, const GameChoice& choice) {
  auto chosen = find_game(results, choice);
  require_moves(results, chosen.place, chosen.game);
  read_moves(results, chosen.game);
  return chosen;
}

}  // namespace arena::runner
