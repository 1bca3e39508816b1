#include "common/verification/verify_readings.hpp"

#include <fmt/core.h>

#include "base/unicode.hpp"
#include "base/words.hpp"

namespace arena::verification {
namespace {

using namespace std::chrono_literals;

// The worker and the host do not start and stop their clocks at quite the same moment.
constexpr Duration slack = 5ms;

std::string clock_of(const referee::Terms& terms, const store::StoredGame& game, int seat) {
  return "The clock of " + in_quotes(terms.contestants[game.slot.entrant_at(seat)].name);
}

contest::Limits limits_of(const referee::Terms& terms, const store::StoredGame& game, int seat) {
  return terms.limits.for_language(
      terms.contestants[game.slot.entrant_at(seat)].program.language());
}

}  // namespace

std::optional<std::string> objection_to_readings(const referee::Terms& terms,
                                                 const store::StoredGame& game, int seat,
                                                 bool was_trusted) {
  const auto clock = clock_of(terms, game, seat);
  const auto moves = plugin::moves_in(game.record.readings[seat]);
  if (!moves) return clock + " has readings that no clock can show.";
  if (moves->empty()) return std::nullopt;
  // The readings after the last move count as one more, and so does a move that ended the game.
  if (moves->back().number > game.record.turns + 2)
    return fmt::format("{} was read at move {}, after the game.", clock,
                       grouped(moves->back().number));
  if (was_trusted) return std::nullopt;
  const auto load_time = limits_of(terms, game, seat).load_time;
  const auto limits = limits_of(terms, game, seat).for_clock();
  const bool has_failed = game.record.faults[seat].has_value();
  for (const auto& move : std::span(*moves).first(moves->size() - (has_failed ? 1 : 0))) {
    const auto limit = move.number == 0 ? load_time : limits.of_move(move.number);
    if (const auto time = move.units * limits.unit(); time > limit + slack) {
      return fmt::format("{} shows {} for move {}. The limit is {}, and there was no timeout.",
                         clock, measured_text(time), grouped(move.number), duration_text(limit));
    }
  }
  const auto total = total_time(*moves, limits);
  const auto most = std::min(game.cpu_times[seat],
                             limits.game + game.record.turns * plugin::message_overhead_per_move);
  if (has_failed || total <= most + slack) return std::nullopt;
  return fmt::format("{} shows {} for the game, but the bot can have used only {}.", clock,
                     measured_text(total), measured_text(most));
}

std::optional<std::string> objection_to_speed(const referee::Terms& terms,
                                              const store::StoredGame& game, int seat,
                                              Duration retrace_time) {
  const auto moves = plugin::moves_in(game.record.readings[seat]);
  if (!moves || moves->empty()) return std::nullopt;
  // The time between the readings of a move is the bot's own. The rest may be spent on messages.
  const auto limits = limits_of(terms, game, seat).for_clock();
  Duration shown{};
  for (const auto& move : *moves)
    shown += move.number > 0 ? move.units * limits.unit() : Duration();
  const auto claimed = std::max(game.cpu_times[seat], total_time(*moves, limits));
  const bool is_too_quick =
      game.cpu_times[seat] > Duration() && retrace_time > jail::max_speed_ratio * claimed + 1s;
  if (!is_too_quick && shown <= jail::max_speed_ratio * retrace_time + 100ms) return std::nullopt;
  return fmt::format(
      "{} shows {} for work that takes {} here. Two machines differ by at most {} times.",
      clock_of(terms, game, seat), measured_text(is_too_quick ? claimed : shown),
      measured_text(retrace_time), jail::max_speed_ratio);
}

}  // namespace arena::verification
