#include "engine/referee/verification.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>

#include "base/unicode.hpp"
#include "base/words.hpp"
#include "engine/jail/fair_tries.hpp"
#include "engine/sim/replay.hpp"

namespace arena::referee {
namespace {

std::string ending_text(const sim::GameRecord& game) {
  constexpr std::array results = {"a loss", "a draw", "a win"};
  constexpr std::array<const char*, sim::seat_count> seats = {"first", "second"};
  std::vector<std::string> scores;
  for (const auto score : game.scores) scores.push_back(grouped(score));
  auto text =
      fmt::format("{} after {}, {} for the first seat", joined(scores, " to "),
                  counted(game.turns, "turn"), results.at(static_cast<int>(game.results[0]) + 1));
  for (int seat = 0; seat < sim::seat_count; ++seat) {
    if (!game.faults[seat]) continue;
    text += fmt::format(", with a forfeit of the {} ({})", seats[seat],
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

// An attempt in which `play` gets the game's fixture, with a fresh worker in each seat.
template <class Play>
auto with_fresh_workers(jail::Launcher& launcher, const Terms& terms, const PlayedGame& game,
                        Play play) {
  return [&, play] {
    std::deque<jail::JailedPlayer> fresh;
    const auto start_worker = [&](contest::EntrantId entrant) -> sim::Player* {
      return &fresh.emplace_back(launcher, terms.contestants[entrant].program, terms.rules,
                                 terms.limits, jail::Role::retrace);
    };
    return play(terms.fixture(game.slot, game.slot.by_seat(start_worker)));
  };
}

sim::GameRecord play_again_up_to_forfeit(jail::Launcher& launcher, const Terms& terms,
                                         const PlayedGame& game, sim::Recording recording) {
  const auto play = [&](const sim::Fixture& fixture) {
    return sim::play_up_to_forfeit(terms.rules, fixture, game.record, recording);
  };
  return jail::fairly_tried(with_fresh_workers(launcher, terms, game, play),
                            [&](const sim::GameRecord& again) {
                              return again.has_timeout() && again.hash() != game.record.hash();
                            });
}

sim::GameRecord play_again_solo(jail::Launcher& launcher, const Terms& terms,
                                const PlayedGame& game) {
  auto outcome = play_jailed_heat(launcher, terms, {{game.slot}});
  if (outcome.games.empty()) {
    outcome = play_jailed_heat(launcher, terms, {.slots = {game.slot}, .is_second_try = true});
  }
  return std::move(outcome.games.at(0).record);
}

// A timeout need not happen again, but the game up to it must, and so must its score.
std::optional<Objection> verify_up_to_timeout(jail::Launcher& launcher, const Terms& terms,
                                              const PlayedGame& game) {
  const auto& recorded = game.record;
  const auto again = play_again_up_to_forfeit(launcher, terms, game, {});
  if (again.hash() == recorded.hash() || (again.has_timeout() && again.turns < recorded.turns)) {
    return std::nullopt;
  }
  return Objection{.detail = difference_text("Played again up to its timeout", again, recorded)};
}

}  // namespace

sim::GameRecord recover_moves(jail::Launcher& launcher, const Terms& terms,
                              const PlayedGame& game) {
  return play_again_up_to_forfeit(launcher, terms, game, {.moves = true});
}

std::optional<std::string> breach_of_rules(const sim::GameRecord& recorded,
                                           const sim::GameRecord& replayed) {
  if (recorded.hash() == replayed.hash() && recorded.moves == replayed.moves) return std::nullopt;
  return difference_text("By the rules and its recorded moves", replayed, recorded);
}

std::optional<Objection> verify_game(jail::Launcher& launcher, const Terms& terms,
                                     const PlayedGame& game, bool has_moves) {
  const auto& recorded = game.record;
  std::optional<std::string> other_move;
  if (has_moves) {
    const auto [replayed, differences] = jail::despite_lost_workers(with_fresh_workers(
        launcher, terms, game,
        [&](const sim::Fixture& fixture) { return sim::replay(terms.rules, fixture, recorded); }));
    if (const auto breach = breach_of_rules(recorded, replayed)) {
      return Objection{.of_bots = false, .detail = *breach};
    }
    const bool differs =
        std::ranges::any_of(differences, [](const auto& one) { return one.has_value(); });
    if (!differs && !recorded.is_forfeit()) return std::nullopt;
    for (int seat = 0; seat < sim::seat_count && !other_move; ++seat) {
      const auto& difference = differences[seat];
      if (!difference || difference->fault) continue;
      other_move = fmt::format(
          "At its move {}, {} plays {}. The record has {}.", grouped(difference->move_number),
          in_quotes(terms.contestants[game.slot.entrant_at(seat)].name),
          terms.rules.name_of(difference->retraced), terms.rules.name_of(difference->played));
    }
  }
  const auto solo = play_again_solo(launcher, terms, game);
  if (solo.hash() == recorded.hash()) return std::nullopt;
  if (!has_moves && recorded.has_timeout()) {
    if (auto objection = verify_up_to_timeout(launcher, terms, game)) return objection;
  }
  if (other_move) return Objection{.detail = *other_move};
  return Objection{.of_time = solo.has_timeout() || recorded.has_timeout(),
                   .detail = difference_text("Played again", solo, recorded)};
}

}  // namespace arena::referee
