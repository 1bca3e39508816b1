#include "engine/admission/test_opponent.hpp"

#include <algorithm>

#include "engine/sim/position.hpp"

namespace arena::admission {
namespace {

sim::Position after(sim::Position position, int seat, sim::Move move) {
  position.apply(sim::Moves::of_seat(seat, move));
  return position;
}

// Searches for moves that keep the game going, whatever the bot does.
class StallingSearch {
 public:
  explicit StallingSearch(int seat) : seat_(seat) {}

  // Returns the first move that lets the game last longest. The search starts at index `any`.
  sim::Move move_for(const sim::Position& now, std::span<const sim::Move> legal, std::size_t any) {
    for (const int turns : {3, 1, 0}) {
      for (std::size_t step = 0; step < legal.size() && positions_left_ > 0; ++step) {
        const auto move = legal[(any + step) % legal.size()];
        if (lasts(after(now, seat_, move), turns)) return move;
      }
      positions_left_ = max_positions;
    }
    return legal[any];
  }

 private:
  // Limits the search in games with many legal moves. A position that was not searched counts as
  // the end of the game.
  static constexpr int max_positions = 1000;

  bool lasts(sim::Position position, int turns) {
    if (position.to_act() == ARENA_GAME_OVER || --positions_left_ < 0) return false;
    const int mover = position.to_act() == ARENA_SEAT(0) ? 0 : 1;
    if (turns == 0 || position.to_act() != ARENA_SEAT(mover)) return true;
    const auto goes_on = [&](auto move) {
      return positions_left_ > 0 && lasts(after(position, mover, move), turns - 1);
    };
    const auto legal = position.question_for(mover).legal;
    return mover == seat_ ? std::ranges::any_of(legal, goes_on)
                          : std::ranges::all_of(legal, goes_on);
  }

  int seat_;
  int positions_left_ = max_positions;
};

sim::Move stalling_move(const plugin::Rules& rules, int seat, const sim::Question& question,
                        std::size_t any) {
  const sim::Position now(rules, {question.view.begin(), question.view.end()});
  if (now.to_act() != ARENA_SEAT(seat)) return question.legal[any];
  return StallingSearch(seat).move_for(now, question.legal, any);
}

}  // namespace

sim::Answer TestOpponent::ask(sim::Lane lane, sim::Moves /*news*/) {
  auto& [seat, stream, question] = lanes_[lane];
  const auto count = static_cast<std::int32_t>(question.legal.size());
  const auto game = first_game_ + lane;
  const auto any = arena_random_next_below(&stream, count);
  if (game % 8 >= 4 && rules_.has(ARENA_OPEN_INFORMATION)) {
    return sim::Answer::at_once(stalling_move(rules_, seat, question, any));
  }
  return sim::Answer::at_once(question.legal[game == 2 ? 0 : game == 3 ? count - 1 : any]);
}

}  // namespace arena::admission
