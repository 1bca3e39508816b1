#include "engine/admission/test_opponent.hpp"

#include <algorithm>

namespace arena::admission {
namespace {

enum class Style { random, lowest, highest, win, lose, long_game };

// A slow bot plays only the first games, so those that find most come first. The bot has seat 0 in
// the first game, and moves on by one seat in each.
Style style_in(const plugin::Rules& rules, int game) {
  using enum Style;
  constexpr std::array of_rounds = {long_game, win, lowest, highest, lose, random};
  constexpr std::array usual = {win, long_game, lose,   win, long_game, random, lowest, highest,
                                win, long_game, random, win, long_game, lose,   random, random};
  return rules.has(ARENA_ROUNDS) ? of_rounds[game % of_rounds.size()] : usual[game % usual.size()];
}

}  // namespace

std::optional<Aim> aim_in_test_game(const plugin::Rules& rules, int game) {
  if (rules.has(ARENA_ORDERS)) return std::nullopt;
  const auto style = style_in(rules, game);
  if (style == Style::win) return Aim::win;
  if (style == Style::lose) return Aim::lose;
  return style == Style::long_game ? std::optional(Aim::long_game) : std::nullopt;
}

sim::Answer SimpleOpponent::ask(sim::Lane lane, sim::MovePair /*news*/) {
  auto& [seat, stream, legal, view] = lanes_[lane];
  if (rules_.has(ARENA_ORDERS)) return orders_.add(sim::random_orders(rules_, view, seat, stream));
  const auto any = arena_random_next_below(&stream, static_cast<std::int32_t>(legal.size()));
  const auto style = style_in(rules_, first_game_ + static_cast<int>(lane) / (rules_.seats() - 1));
  return sim::Answer::at_once(style == Style::lowest    ? legal.front()
                              : style == Style::highest ? legal.back()
                                                        : legal[any]);
}

void SearchingOpponent::begin(sim::Lane /*lane*/, int seat, const arena_random& stream) {
  seat_ = seat;
  stream_ = stream;
}

sim::Answer SearchingOpponent::ask(sim::Lane /*lane*/, sim::MovePair /*news*/) {
  is_asked_ = true;
  return sim::Answer::late(0);
}

sim::Reply SearchingOpponent::receive() {
  if (!std::exchange(is_asked_, false)) return {};
  auto now = *position_;
  sim::Moves chosen;
  for (int other = 0; other < now.rules().seats(); ++other) {
    if (other == seat_ || !now.is_to_act(other)) continue;
    // Any move will do for a bot that has failed, and for a third seat.
    const auto legal = now.question_for(other).legal;
    const bool is_known = other == bots_seat_ && now.is_legal(other, bots_move_);
    chosen[other] = is_known ? bots_move_ : legal.front();
  }
  // In a game of rounds, the score shows at once what a move was worth. In other games the effort
  // falls as the game goes on, so that a long one takes little more time than a short one.
  LookAhead plan{seat_, bots_seat_, aim_};
  if (!now.rules().has(ARENA_ROUNDS)) {
    constexpr std::int64_t usual_length = 64;
    const std::int64_t turns = aim_ == Aim::lose ? 4000 : tries_hard_ ? 200'000 : 20'000;
    plan.turns =
        turns * usual_length / std::max(usual_length, now.turns() * now.turns() / usual_length);
    plan.horizon = usual_length;
  }
  move_ = look_ahead(now, chosen, plan, stream_);
  return {{&move_, 1}};
}

}  // namespace arena::admission
