// One game in this process, a move at a time, so that a test can set up any position for a bot.
#pragma once

#include <map>
#include <optional>

#include "engine/plugin/bot_context.hpp"
#include "engine/plugin/seat.hpp"
#include "engine/sim/position.hpp"
#include "support/scripted.hpp"

namespace arena::test {

// For games in which one seat acts at a time.
class Bout {
 public:
  explicit Bout(const plugin::Rules& rules) : position_(rules), history_(rules.shape()) {}
  Bout(const plugin::Rules& rules, const std::vector<sim::Move>& moves) : Bout(rules) {
    for (const auto move : moves) play(move);
  }
  ~Bout() {
    if (seat_) seat_->finish(ARENA_DRAW, {});
  }

  // The bot starts here, knowing nothing. Its calls of the rules are counted.
  void seat(const std::string& bot, int seat, std::uint64_t seed,
            std::int64_t work_budget = 10'000) {
    game_ = &position_.rules().table();
    counted_ = *game_;
    counted_.apply = [](void* state, arena_move* moves) {
      asking_->count(state);
      return asking_->game_->apply(state, moves);
    };
    counted_.apply_chance = [](void* state, std::int32_t outcome, arena_move* moves) {
      asking_->count(state);
      return asking_->game_->apply_chance(state, outcome, moves);
    };
    bot_context_.emplace(plugin::bot_context_of(position_.rules(), {}, work_budget, {}), &counted_,
                         [](arena_turn*, std::uint32_t, const char* why) { ADD_FAILURE() << why; });
    seat_.emplace(loaded(bot), bot_context_->turn_for(seat, stream(seed), history_),
                  position_.rules().table().flags);
    seat_->create();
  }

  // The bot's move, which is not yet played.
  sim::Move ask() {
    const auto question = position_.question_for(mover());
    seat_->set_legal(question.legal);
    seat_->set_view(question.view);
    root_ = question.view;
    positions = departures = 0;
    asking_ = this;
    const auto move = seat_->choose();
    EXPECT_TRUE(position_.is_legal(mover(), move)) << move;
    return move;
  }

  void play(sim::Move move) { history_.add(position_.apply(sim::Moves::of_seat(mover(), move))); }
  void play_chance(arena_random& stream) {
    history_.add(position_.apply_chance(position_.draw_chance(stream)));
  }

  sim::Position& position() { return position_; }
  bool is_over() const { return position_.to_act() == ARENA_GAME_OVER; }
  int mover() const { return position_.is_to_act(0) ? 0 : 1; }
  std::vector<sim::Move> legal() {
    const auto moves = position_.question_for(mover()).legal;
    return {moves.begin(), moves.end()};
  }

  static arena_random stream(std::uint64_t seed) {
    return std::bit_cast<arena_random>(Hasher("bout").number(seed).finish());
  }

  // In the last `ask`: all calls of `apply` and `apply_chance`, and those on the bot's own
  // position.
  std::int64_t positions = 0;
  std::int64_t departures = 0;

 private:
  static const plugin::Bot& loaded(const std::string& name) {
    static std::map<std::string, plugin::Bot> bots;
    static plugin::ClockSource clock;
    return bots
        .try_emplace(name, shipped_dir / "bots" / (name + ".so"), plugin::Surroundings(clock))
        .first->second;
  }

  void count(const void* state) {
    ++positions;
    if (std::memcmp(state, root_.data(), root_.size()) == 0) ++departures;
  }

  static inline Bout* asking_ = nullptr;

  sim::Position position_;
  plugin::History history_;
  const arena_game* game_ = nullptr;
  arena_game counted_{};
  std::string root_;
  std::optional<plugin::AbiBotContext> bot_context_;
  std::optional<plugin::Seat> seat_;
};

}  // namespace arena::test
