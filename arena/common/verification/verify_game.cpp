#include "common/verification/verify_game.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.hpp"
#include "base/words.hpp"
#include "common/verification/verify_readings.hpp"
#include "engine/jail/second_try.hpp"
#include "engine/sim/replay.hpp"
#include "views/seats.hpp"

namespace arena::verification {
namespace {

using referee::PlayedGame;
using referee::Terms;

std::string ending_text(const sim::GameRecord& game) {
  constexpr std::array results = {"a loss", "a draw", "a win"};
  auto text =
      fmt::format("{} after {}, {} for the first seat", views::scores_text(game.scores),
                  counted(game.turns, "turn"), results.at(static_cast<int>(game.results[0]) + 1));
  for (int seat = 0; seat < game.seats(); ++seat) {
    if (!game.faults[seat]) continue;
    text += fmt::format(", with a forfeit of the {} ({})", views::seat_names[seat],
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

// A bot that ran out of time gets its clock's readings only up to its last one, so that it can run
// out of time again.
plugin::GivenReadings readings_to_give(const sim::GameRecord& recorded, int seat) {
  const auto& bytes = recorded.readings[seat];
  const auto moves = plugin::moves_in(bytes).value();
  if (!sim::is_timeout(recorded.faults[seat])) return {bytes};
  return {bytes, moves.empty() ? 0 : moves.back().number};
}

sim::GameRecord play_again_solo(jail::Launcher& launcher, const Terms& terms,
                                const PlayedGame& game) {
  const auto play = [&](bool with_readings) {
    const auto attempt = [&] {
      const referee::FreshWorkers workers(launcher, terms, game.slot, jail::Role::solo);
      for (int seat = 0; with_readings && seat < game.slot.seats(); ++seat)
        workers.fixture().players[seat]->give_readings(readings_to_give(game.record, seat));
      return sim::play_heat(terms.rules, {&workers.fixture(), 1}).front();
    };
    return jail::with_second_try(attempt, std::mem_fn(&sim::GameRecord::has_timeout));
  };
  auto again = play(true);
  // Format 1 has no readings, even of a bot that waited for its clock.
  const bool may_lack_readings = !game.record.has_readings();
  return again.hash() != game.record.hash() && may_lack_readings ? play(false) : again;
}

// The timeout itself need not happen again. But the moves before it and the scores must be the
// same.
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

std::optional<Objection> verify_game(jail::Launcher& launcher, const Terms& terms,
                                     const store::StoredGame& game, GameOptions options) {
  for (int seat = 0; seat < game.slot.seats(); ++seat) {
    if (const auto objection = objection_to_readings(terms, game, seat, options.was_trusted))
      return Objection{.is_about_bots = false, .detail = *objection};
  }
  const auto memory = reserve_memory(terms.max_game_memory());
  const auto& recorded = game.record;
  std::optional<std::string> other_move;
  if (game.has_moves) {
    sim::BySeat<Duration> times(game.slot.seats());
    const auto [replayed, differences] = jail::retry_lost_workers([&] {
      const referee::FreshWorkers workers(launcher, terms, game.slot);
      auto found = sim::replay(terms.rules, workers.fixture(), recorded);
      for (int seat = 0; seat < game.slot.seats(); ++seat) times[seat] = workers.cpu_time(seat);
      return found;
    });
    if (recorded.hash() != replayed.hash() || recorded.moves != replayed.moves) {
      return Objection{
          .is_about_bots = false,
          .detail = difference_text("By the rules and its recorded moves", replayed, recorded)};
    }
    const bool differs =
        std::ranges::any_of(differences, [](const auto& one) { return one.has_value(); });
    if (!differs && !recorded.is_forfeit()) {
      for (int seat = 0; seat < game.slot.seats(); ++seat) {
        if (const auto objection = objection_to_speed(terms, game, seat, times[seat]))
          return Objection{.detail = *objection};
      }
      if (!options.needs_solo_play) return std::nullopt;
    }
    for (int seat = 0; seat < game.slot.seats() && !other_move; ++seat) {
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
  if (!game.has_moves && recorded.has_timeout()) {
    if (auto objection = verify_up_to_timeout(launcher, terms, game)) return objection;
  }
  if (other_move) return Objection{.detail = *other_move};
  return Objection{.is_about_time = solo.has_timeout() || recorded.has_timeout(),
                   .detail = difference_text("Played again", solo, recorded)};
}

}  // namespace arena::verification
