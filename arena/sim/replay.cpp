#include "sim/replay.hpp"

#include "sim/move_log.hpp"
#include "sim/tape.hpp"

namespace arena::sim {
namespace {

class Forfeit : public Witness {
 public:
  explicit Forfeit(const GameRecord& recorded) : recorded_(recorded) {}

  void see(const Position& /*position*/, Moves /*effects*/, bool /*by_chance*/) override {}
  const Faults* faults_after(std::int64_t turns) const override {
    return turns == recorded_.turns ? &recorded_.faults : nullptr;
  }

 private:
  const GameRecord& recorded_;
};

// Players answer in the order of their seats, which is the log's order too.
class Script : public Forfeit {
 public:
  Script(const plugin::Rules& rules, const GameRecord& recorded, const TurnViewer& viewer)
      : Forfeit(recorded),
        viewer_(viewer),
        log_(recorded.moves),
        move_bits_(bits_for(rules.shape().move_count)),
        chance_bits_(bits_for(rules.shape().chance_count)) {}

  Playback playback_of(int seat) {
    return Playback([this, seat] { return choices_[seat] = log_.take(move_bits_); });
  }

  void see(const Position& position, Moves effects, bool by_chance) override {
    if (by_chance) log_.take(chance_bits_);
    if (viewer_ && effects.any())
      viewer_(position, effects, Moves(std::exchange(choices_, Moves().array())));
  }

 private:
  const TurnViewer& viewer_;
  MoveLogReader log_;
  int move_bits_;
  int chance_bits_;
  BySeat<Move> choices_ = Moves().array();
};

}  // namespace

Replayed replay(const plugin::Rules& rules, Fixture fixture, const GameRecord& recorded,
                const TurnViewer& viewer) {
  Script script(rules, recorded, viewer);
  fixture.witness = &script;
  BySeat<Playback> playbacks = {script.playback_of(0), script.playback_of(1)};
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

GameRecord play_up_to_forfeit(const plugin::Rules& rules, Fixture fixture,
                              const GameRecord& recorded) {
  Forfeit forfeit(recorded);
  fixture.witness = &forfeit;
  return play_heat(rules, {&fixture, 1}).front();
}

}  // namespace arena::sim
