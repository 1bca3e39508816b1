#include "features/results/game_choice.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.hpp"
#include "base/words.hpp"

namespace arena::results {
namespace {

// Returns a test for the games in which all these entrants have a seat. A name that is given twice
// needs two seats.
auto seats_all_of(const store::Setup& setup, const std::vector<std::string>& names) {
  std::vector<contest::EntrantId> ids;
  ids.reserve(names.size());
  for (const auto& name : names) ids.push_back(runner::id_of(setup, name));
  return [ids](const contest::Slot& slot) {
    return std::ranges::all_of(ids, [&](auto id) {
      return std::ranges::count(slot.entrants, id) >= std::ranges::count(ids, id);
    });
  };
}

}  // namespace

runner::ChosenGame find_game(const store::Results& results, const std::vector<std::string>& names,
                             std::int64_t number) {
  const auto is_wanted = seats_all_of(results.setup(), names);
  std::optional<runner::ChosenGame> chosen;
  std::int64_t count = 0;
  store::for_each_game(results, false, [&](const store::GamePlace& place, store::StoredGame& game) {
    if (!is_wanted(game.slot)) return;
    if (++count == number) chosen = {place, game};
  });
  if (chosen) return *chosen;
  const auto between =
      !names.empty() ? fmt::format(" between {} and {}", in_quotes(names[0]), in_quotes(names[1]))
                     : "";
  throw results.error(
      fmt::format("it has {}{}, so no game {}. `arena export RESULTS games` lists them.",
                  counted(count, "game"), between, grouped(number)));
}

std::optional<runner::ChosenSeat> choose_seat(const store::Results& results,
                                              const SeatChoice& choice) {
  const auto bot = runner::id_of(results.setup(), choice.bot);
  std::vector<std::string> names;
  if (choice.opponent) names = {choice.bot, *choice.opponent};
  if (choice.number) {
    const auto chosen = find_game(results, names, *choice.number);
    if (const auto seat = runner::telling_seat_of(bot, chosen.game))
      return runner::ChosenSeat{chosen, *seat};
    throw results.error(
        fmt::format("{} did not play in game {}. `arena export RESULTS games` lists them.",
                    in_quotes(choice.bot), grouped(*choice.number)));
  }
  const auto is_wanted = seats_all_of(results.setup(), names);
  std::optional<runner::ChosenSeat> worst;
  store::for_each_game(results, false, [&](const store::GamePlace& place, store::StoredGame& game) {
    for (int seat = 0; seat < game.slot.seats() && is_wanted(game.slot); ++seat) {
      if (game.slot.entrant_at(seat) != bot || game.record.results[seat] != sim::Result::loss)
        continue;
      if (!worst || (game.record.faults[seat] && !worst->chosen.game.record.faults[worst->seat]))
        worst = {{place, game}, seat};
    }
  });
  return worst;
}

}  // namespace arena::results
