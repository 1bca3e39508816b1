#include "engine/sim/replay.hpp"

#include "engine/sim/move_log.hpp"
#include "engine/sim/tape.hpp"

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
  Script(const plugin::Rules& rules, const GameRecord& recorded, const TurnViewer& viewer,
         QuietViewer quiet_viewer = {})
      : Forfeit(recorded),
        viewer_(viewer),
        quiet_viewer_(std::move(quiet_viewer)),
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
    if (quiet_viewer_ && !effects.any()) quiet_viewer_(position);
  }

 private:
  const TurnViewer& viewer_;
  QuietViewer quiet_viewer_;
  MoveLogReader log_;
  int move_bits_;
  int chance_bits_;
  BySeat<Move> choices_ = Moves().array();
};

// Keeps the position in which the game ended.
class Finale : public Script {
 public:
  Finale(const plugin::Rules& rules, const GameRecord& recorded, const TurnViewer& viewer)
      : Script(rules, recorded, viewer), turns_(recorded.turns), last_(rules) {}

  void see(const Position& position, Moves effects, bool by_chance) override {
    Script::see(position, effects, by_chance);
    if (position.turns() == turns_) last_ = position;
  }

  Position& last() { return last_; }

 private:
  std::int64_t turns_;
  Position last_;
};

}  // namespace

Replayed replay(const plugin::Rules& rules, Fixture fixture, const GameRecord& recorded,
                const TurnViewer& viewer, const QuietViewer& quiet_viewer) {
  Script script(rules, recorded, viewer, quiet_viewer);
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
                              const GameRecord& recorded, Recording recording) {
  Forfeit forfeit(recorded);
  fixture.witness = &forfeit;
  return play_heat(rules, {&fixture, 1}, recording).front();
}

Transcript transcribe(const plugin::Rules& rules, Fixture fixture, const GameRecord& recorded,
                      int seat, std::uint64_t most_bytes) {
  const TurnViewer no_viewer;
  Finale script(rules, recorded, no_viewer);
  BySeat<Playback> playbacks = {script.playback_of(0), script.playback_of(1)};
  Transcript transcript;
  Scribe scribe(playbacks[seat], transcript, most_bytes);
  fixture.witness = &script;
  fixture.players[seat] = &scribe;
  fixture.players[1 - seat] = &playbacks[1 - seat];
  play_heat(rules, {&fixture, 1});
  if (!recorded.is_forfeit()) return transcript;

  // A replay stops short of the call in which a bot failed, and that is the one to debug.
  auto& last = script.last();
  if (recorded.faults[seat]) transcript.forfeit = recorded.faults[seat]->verdict;
  if (last.to_act() == ARENA_GAME_OVER) {
    transcript.end = {result_of(last.scores(), seat), last.scores()};
  } else if (last.is_to_act(seat)) {
    scribe.pose(0, last.question_for(seat));
    scribe.leave_unanswered();
  } else if (recorded.offenders() == all_seats) {
    transcript.end = {Result::win, last.forfeit_scores(ARENA_SEAT(1 - seat))};
  }
  return transcript;
}

}  // namespace arena::sim
