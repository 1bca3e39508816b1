#include "sim/replay.hpp"

#include "sim/move_log.hpp"
#include "sim/tape.hpp"

namespace arena::sim {
namespace {

// Players answer in the order of their seats, which is the log's order too.
class Script : public Witness {
 public:
  Script(const plugin::Rules& rules, const GameRecord& recorded, const TurnViewer& viewer)
      : recorded_(recorded),
        viewer_(viewer),
        log_(recorded.moves),
        move_bits_(bits_for(rules.shape().move_count)),
        chance_bits_(bits_for(rules.shape().chance_count)) {}

  Move next_move() { return log_.take(move_bits_); }

  void see(const Position& position, const BySeat<Move>& effects, bool by_chance) override {
    if (by_chance) log_.take(chance_bits_);
    if (viewer_ && (effects[0] != ARENA_NO_MOVE || effects[1] != ARENA_NO_MOVE)) {
      viewer_(position, effects);
    }
  }

  const Faults* faults_after(std::int64_t turns) const override {
    return turns == recorded_.turns ? &recorded_.faults : nullptr;
  }

 private:
  const GameRecord& recorded_;
  const TurnViewer& viewer_;
  MoveLogReader log_;
  int move_bits_;
  int chance_bits_;
};

}  // namespace

Replayed replay(const plugin::Rules& rules, Fixture fixture, const GameRecord& recorded,
                const TurnViewer& viewer) {
  Script script(rules, recorded, viewer);
  fixture.witness = &script;
  const auto next_move = [&] { return script.next_move(); };
  BySeat<Playback> playbacks = {Playback(next_move), Playback(next_move)};
  BySeat<std::optional<Retrace>> retraces;
  for (int seat = 0; seat < seat_count; ++seat) {
    auto*& player = fixture.players[seat];
    if (player == nullptr) {
      player = &playbacks[seat];
    } else {
      player = &retraces[seat].emplace(playbacks[seat], 0, *player);
    }
  }
  Replayed replayed{
      std::move(play_heat(rules, {&fixture, 1}, {.moves = true, .rounds = true}).front()), {}};
  for (int seat = 0; seat < seat_count; ++seat) {
    if (retraces[seat]) replayed.differences[seat] = retraces[seat]->difference();
  }
  return replayed;
}

bool end_alike(const GameRecord& one, const GameRecord& other) {
  const auto ending = [](const GameRecord& game) {
    return std::tuple(game.hash, game.scores, game.results, game.turns, game.faults[0].has_value(),
                      game.faults[1].has_value());
  };
  return ending(one) == ending(other);
}

}  // namespace arena::sim
