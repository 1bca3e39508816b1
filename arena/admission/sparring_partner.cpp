#include "admission/sparring_partner.hpp"

#include <algorithm>

#include "sim/position.hpp"

namespace arena::admission {
namespace {

// So that a game of many moves costs no more.
constexpr std::size_t most_looked_at = 32;

sim::Position after(sim::Position position, int seat, sim::Move move) {
  sim::BySeat<sim::Move> moves = {ARENA_NO_MOVE, ARENA_NO_MOVE};
  moves[seat] = move;
  position.apply(moves);
  return position;
}

bool is_over_or_nearly(sim::Position position, int bot) {
  if (position.to_act() != ARENA_SEAT(bot)) return position.to_act() == ARENA_GAME_OVER;
  const auto legal = position.question_for(bot).legal;
  return std::ranges::any_of(legal.first(std::min(legal.size(), most_looked_at)), [&](auto reply) {
    return after(position, bot, reply).to_act() == ARENA_GAME_OVER;
  });
}

// From index `any` on, the first move that neither ends the game nor lets the bot end it.
sim::Move stalling_move(const plugin::Rules& rules, int seat, const sim::Question& question,
                        std::size_t any) {
  const auto& legal = question.legal;
  const sim::Position now(rules, {question.view.begin(), question.view.end()});
  if (now.to_act() != ARENA_SEAT(seat)) return legal[any];
  for (std::size_t step = 0; step < std::min(legal.size(), most_looked_at); ++step) {
    const auto move = legal[(any + step) % legal.size()];
    if (!is_over_or_nearly(after(now, seat, move), 1 - seat)) return move;
  }
  return legal[any];
}

}  // namespace

void SparringPartner::ask(sim::Lane lane, const sim::Question& question) {
  auto& [seat, stream] = lanes_[lane];
  const auto count = static_cast<std::int32_t>(question.legal.size());
  const auto game = first_game_ + lane;
  const auto any = arena_random_next_below(&stream, count);
  if (game % 8 >= 4 && rules_.has(ARENA_OPEN_INFORMATION)) {
    chosen_.push_back(stalling_move(rules_, seat, question, any));
  } else {
    chosen_.push_back(question.legal[game == 2 ? 0 : game == 3 ? count - 1 : any]);
  }
}

}  // namespace arena::admission
