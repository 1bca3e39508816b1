#include "features/results/game_choice.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.hpp"
#include "base/words.hpp"

namespace arena::results {
namespace {

// Returns none if there are no names.
std::optional<contest::Entrants> entrants_named(const store::Setup& setup,
                                                const std::vector<std::string>& names) {
  if (names.empty()) return std::nullopt;
  contest::Entrants entrants{};
  for (std::size_t member = 0; member < entrants.size(); ++member) {
    entrants[member] = runner::id_of(setup, names.at(member));
  }
  std::ranges::sort(entrants);
  return entrants;
}

std::optional<int> seat_of(contest::EntrantId entrant, const contest::Slot& slot) {
  for (int seat = 0; seat < sim::seat_count; ++seat) {
    if (slot.entrant_at(seat) == entrant) return seat;
  }
  return std::nullopt;
}

}  // namespace

runner::ChosenGame find_game(const store::Results& results, const std::vector<std::string>& names,
                             std::int64_t number) {
  const auto entrants = entrants_named(results.setup(), names);
  std::optional<runner::ChosenGame> chosen;
  std::int64_t count = 0;
  store::for_each_game(results, false, [&](const store::GamePlace& place, store::StoredGame& game) {
    if (entrants && *entrants != game.slot.entrants) return;
    if (++count == number) chosen = {place, game};
  });
  if (chosen) return *chosen;
  const auto between =
      entrants ? fmt::format(" between {} and {}", in_quotes(names[0]), in_quotes(names[1])) : "";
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
    if (const auto seat = seat_of(bot, chosen.game.slot)) return runner::ChosenSeat{chosen, *seat};
    throw results.error(
        fmt::format("{} did not play in game {}. `arena export RESULTS games` lists them.",
                    in_quotes(choice.bot), grouped(*choice.number)));
  }
  const auto entrants = entrants_named(results.setup(), names);
  std::optional<runner::ChosenSeat> worst;
  store::for_each_game(results, false, [&](const store::GamePlace& place, store::StoredGame& game) {
    const auto seat = seat_of(bot, game.slot);
    if (!seat || (entrants && *entrants != game.slot.entrants)) return;
    if (game.record.results[*seat] != sim::Result::loss) return;
    if (!worst || (game.record.faults[*seat] && !worst->chosen.game.record.faults[worst->seat])) {
      worst = {{place, game}, *seat};
    }
  });
  return worst;
}

}  // namespace arena::results
