// The opponents in a check. They work for any game.
#pragma once

#include <vector>

#include "engine/admission/look_ahead.hpp"
#include "engine/sim/heat.hpp"

namespace arena::admission {

// Returns the aim of the opponent in that test game, unless it is a SimpleOpponent.
std::optional<Aim> aim_in_test_game(const plugin::Rules& rules, int game);

// Plays the lowest legal move in one test game, the highest in another, and otherwise at random.
// Its orders are always random.
class SimpleOpponent : public sim::Player {
 public:
  // Its first lanes play test game `first_game`, the following ones the next game, and so on.
  SimpleOpponent(const plugin::Rules& rules, int first_game)
      : rules_(rules), first_game_(first_game) {}

  void begin(sim::Lane /*lane*/, int seat, const arena_random& stream) override {
    lanes_.push_back({seat, stream});
  }
  void set_view(sim::Lane lane, std::string_view view) override {
    if (rules_.has(ARENA_ORDERS)) lanes_[lane].view = view;
  }
  void set_question(sim::Lane lane, const sim::Question& question) override {
    lanes_[lane].legal = question.legal;
    if (!question.view.empty()) set_view(lane, question.view);
  }
  sim::Answer ask(sim::Lane lane, sim::MovePair news) override;
  sim::Reply receive() override { return orders_.take_reply(); }

 private:
  struct LaneState {
    int seat;
    arena_random stream;
    std::span<const sim::Move> legal{};
    std::string view{};
  };

  const plugin::Rules& rules_;
  int first_game_;
  std::vector<LaneState> lanes_;
  sim::AnswerList orders_;
};

// Leads the bot into lost, won and late positions. It must be its game's observer too. It sees the
// whole position, and the bot's move if both move at once. Its own moves are always legal, so a
// real opponent could play the same game.
class SearchingOpponent : public sim::Player, public sim::GameObserver {
 public:
  // The bot's player must have set `bots_move` by the end of its `send`.
  SearchingOpponent(const plugin::Rules& rules, Aim aim, bool tries_hard, int bots_seat,
                    const sim::Move& bots_move)
      : start_(rules),
        aim_(aim),
        tries_hard_(tries_hard),
        bots_seat_(bots_seat),
        bots_move_(bots_move) {}

  void begin(sim::Lane lane, int seat, const arena_random& stream) override;
  sim::Answer ask(sim::Lane lane, sim::MovePair news) override;
  sim::Reply receive() override;
  void on_turn(const sim::Position& position, const sim::Moves& /*effects*/,
               bool /*by_chance*/) override {
    position_ = &position;
  }

 private:
  sim::Position start_;
  const sim::Position* position_ = &start_;
  Aim aim_;
  bool tries_hard_;
  int bots_seat_;
  const sim::Move& bots_move_;
  int seat_ = 0;
  arena_random stream_{};
  bool is_asked_ = false;
  sim::Move move_ = ARENA_NO_MOVE;
};

}  // namespace arena::admission
