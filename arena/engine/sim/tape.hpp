// Playing one lane's game again without its player, so that it can be retraced any number of times.
#pragma once

#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "engine/sim/player.hpp"

namespace arena::sim {

// Stands for `original` in one lane, and keeps the moves that it chooses.
class Recorder : public Player {
 public:
  explicit Recorder(Player& original) : original_(original) {}

  void begin(Lane lane, int seat, const arena_random& stream) override {
    original_.begin(lane, seat, stream);
  }
  void show(Lane lane, Moves moves) override { original_.show(lane, moves); }
  void pose(Lane lane, const Question& question) override { original_.pose(lane, question); }
  Answer ask(Lane lane, Moves news) override {
    const auto answer = original_.ask(lane, news);
    if (!answer.is_late()) tape_.push_back(answer.in({}));
    return answer;
  }
  void end(Lane lane, Result result, const BySeat<Score>& scores) override {
    original_.end(lane, result, scores);
  }
  void send() override { original_.send(); }
  Reply receive() override {
    Reply reply = original_.receive();
    tape_.insert(tape_.end(), reply.moves.begin(), reply.moves.end());
    return reply;
  }

  std::vector<Move> take_tape() { return std::move(tape_); }

 private:
  Player& original_;
  std::vector<Move> tape_;
};

// Makes the moves that `next` gives, in one lane.
class Playback : public Player {
 public:
  explicit Playback(std::function<Move()> next) : next_(std::move(next)) {}
  // Past the tape's end they are ARENA_NO_MOVE, which is never legal.
  explicit Playback(std::span<const Move> tape)
      : Playback([tape, played = std::size_t{0}]() mutable {
          return played < tape.size() ? tape[played++] : ARENA_NO_MOVE;
        }) {}

  void begin(Lane /*lane*/, int /*seat*/, const arena_random& /*stream*/) override {}
  void show(Lane /*lane*/, Moves /*moves*/) override {}
  void pose(Lane /*lane*/, const Question& /*question*/) override {}
  Answer ask(Lane /*lane*/, Moves /*news*/) override { return Answer::at_once(next_()); }
  void end(Lane /*lane*/, Result /*result*/, const BySeat<Score>& /*scores*/) override {}

 private:
  std::function<Move()> next_;
};

}  // namespace arena::sim
