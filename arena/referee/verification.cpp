#include "referee/verification.hpp"

#include <fmt/core.h>

#include <deque>

#include "base/unicode.hpp"
#include "base/words.hpp"
#include "sandbox/fair_tries.hpp"
#include "sim/replay.hpp"

namespace arena::referee {
namespace {

std::string ending_text(const sim::GameRecord& game) {
  constexpr std::array results = {"a loss", "a draw", "a win"};
  auto text = fmt::format("{} to {} after {}, {} for the first seat", grouped(game.scores[0]),
                          grouped(game.scores[1]), counted(game.turns, "turn"),
                          results.at(static_cast<int>(game.results[0]) + 1));
  for (int seat = 0; seat < sim::seat_count; ++seat) {
    if (!game.faults[seat]) continue;
    text += fmt::format(", with a forfeit of the {} ({})", seat == 0 ? "first" : "second",
                        name_of(game.faults[seat]->verdict));
  }
  return text;
}

std::string difference_text(const char* how, const sim::GameRecord& found,
                            const sim::GameRecord& recorded) {
  const auto ending = ending_text(found);
  if (ending == ending_text(recorded)) return fmt::format("{}, it is not the recorded game.", how);
  return fmt::format("{}, it ends {}.\nThe record has {}.", how, ending, ending_text(recorded));
}

sim::Replayed retrace(sandbox::Launcher& launcher, const Terms& terms, const PlayedGame& game) {
  std::deque<sandbox::JailedPlayer> fresh;
  for (int seat = 0; seat < sim::seat_count; ++seat) {
    fresh.emplace_back(launcher, terms.contestants[game.slot.entrant_at(seat)].program, terms.rules,
                       terms.limits, sandbox::Role::retrace);
  }
  return sim::replay(terms.rules, terms.fixture(game.slot, {&fresh[0], &fresh[1]}), game.record);
}

}  // namespace

std::optional<std::string> breach_of_rules(const sim::GameRecord& recorded,
                                           const sim::GameRecord& replayed) {
  if (sim::end_alike(recorded, replayed) && recorded.moves == replayed.moves) return std::nullopt;
  return difference_text("By the rules and its recorded moves", replayed, recorded);
}

std::optional<Objection> verify_game(sandbox::Launcher& launcher, const Terms& terms,
                                     const PlayedGame& game, bool has_moves) {
  const auto& recorded = game.record;
  std::optional<std::string> other_move;
  if (has_moves) {
    const auto [replayed, differences] =
        sandbox::despite_lost_workers([&] { return retrace(launcher, terms, game); });
    if (const auto breach = breach_of_rules(recorded, replayed)) {
      return Objection{.of_bots = false, .detail = *breach};
    }
    if (!differences[0] && !differences[1] && !recorded.is_forfeit()) return std::nullopt;
    for (int seat = 0; seat < sim::seat_count && !other_move; ++seat) {
      const auto& difference = differences[seat];
      if (!difference || difference->fault) continue;
      other_move = fmt::format(
          "At its move {}, {} plays {}. The record has {}.", grouped(difference->move_number),
          in_quotes(terms.contestants[game.slot.entrant_at(seat)].name),
          terms.rules.name_of(difference->retraced), terms.rules.name_of(difference->played));
    }
  }
  const auto again = play_jailed_heat(launcher, terms, {{game.slot}}, [](double /*games*/) {});
  const auto& solo = again.games.at(0).record;
  if (sim::end_alike(solo, recorded)) return std::nullopt;
  if (other_move) return Objection{.detail = *other_move};
  return Objection{.of_time = solo.has_timeout() || recorded.has_timeout(),
                   .detail = difference_text("Played again", solo, recorded)};
}

}  // namespace arena::referee
