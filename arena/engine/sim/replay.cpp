#include "engine/sim/replay.hpp"

#include <deque>

namespace arena::sim {
namespace {

// Ends a game with the faults of a record, after as many turns.
class RecordedForfeit : public GameObserver {
 public:
  explicit RecordedForfeit(const GameRecord& recorded) : recorded_(recorded) {}

  void on_turn(const Position& /*position*/, Moves /*effects*/, bool /*by_chance*/) override {}
  const Faults* faults_after(std::int64_t turns) const override {
    return turns == recorded_.turns ? &recorded_.faults : nullptr;
  }

 private:
  const GameRecord& recorded_;
};

// Feeds a record's moves into the game loop. The loop asks the seats in order, as the log has them.
class RecordedGame : public RecordedForfeit {
 public:
  RecordedGame(const plugin::Rules& rules, const GameRecord& recorded, const ReplayOptions& options)
      : RecordedForfeit(recorded),
        rules_(rules),
        options_(options),
        moves_(rules, recorded.moves) {}

  MoveSequence::Reader& reader() { return reader_; }

  // Each seat that has no player in the fixture gets a Playback.
  GameRecord play(Fixture fixture) {
    std::deque<Playback> playbacks;
    for (auto*& player : fixture.players) {
      if (player == nullptr) player = &playbacks.emplace_back(reader_);
    }
    fixture.observer = this;
    return std::move(play_heat(rules_, {&fixture, 1}, options_.recording).front());
  }

  void on_turn(const Position& position, Moves effects, bool by_chance) override {
    if (by_chance) reader_.skip_chance();
    if (!effects.any()) {
      if (options_.quiet_viewer) options_.quiet_viewer(position);
    } else if (options_.viewer) {
      options_.viewer(position, effects, reader_.take_choices());
    }
  }

 private:
  const plugin::Rules& rules_;
  const ReplayOptions& options_;
  MoveSequence moves_;
  MoveSequence::Reader reader_{moves_};
};

}  // namespace

Replayed replay(const plugin::Rules& rules, Fixture fixture, const GameRecord& recorded,
                const ReplayOptions& options) {
  RecordedGame game(rules, recorded, options);
  BySeat<std::optional<Playback>> playbacks;
  BySeat<std::optional<Retrace>> retraces;
  for (int seat = 0; seat < seat_count; ++seat) {
    auto*& player = fixture.players[seat];
    if (player == nullptr) continue;
    player = &retraces[seat].emplace(playbacks[seat].emplace(game.reader()), 0, *player,
                                     options.batch_bytes);
  }
  Replayed replayed{game.play(fixture), {}};
  for (int seat = 0; seat < seat_count; ++seat) {
    if (retraces[seat]) replayed.differences[seat] = retraces[seat]->difference();
  }
  return replayed;
}

GameRecord play_up_to_forfeit(const plugin::Rules& rules, Fixture fixture,
                              const GameRecord& recorded, Recording recording) {
  RecordedForfeit forfeit(recorded);
  fixture.observer = &forfeit;
  return play_heat(rules, {&fixture, 1}, recording).front();
}

Transcript transcribe(const plugin::Rules& rules, Fixture fixture, const GameRecord& recorded,
                      int seat, std::uint64_t max_bytes) {
  Position last(rules);
  const auto keep_last = [&](const Position& position, auto... /*moves*/) {
    if (position.turns() == recorded.turns) last = position;
  };
  const ReplayOptions options{.recording = {}, .viewer = keep_last, .quiet_viewer = keep_last};
  RecordedGame game(rules, recorded, options);
  Transcript transcript;
  TranscriptRecorder recorder(game.reader(), transcript, max_bytes);
  fixture.players = {};
  fixture.players[seat] = &recorder;
  game.play(fixture);
  if (!recorded.is_forfeit()) return transcript;

  // A replay stops just before the call in which a bot failed. That is the call to debug, so it is
  // added here.
  if (recorded.faults[seat]) transcript.forfeit = recorded.faults[seat]->verdict;
  if (last.to_act() == ARENA_GAME_OVER) {
    transcript.end = {result_of(last.scores(), seat), last.scores()};
  } else if (last.is_to_act(seat)) {
    recorder.pose(0, last.question_for(seat));
    recorder.add_question();
  } else if (recorded.offenders() == all_seats) {
    // The bot failed while it was told that it had won by forfeit.
    transcript.end = {Result::win, last.forfeit_scores(all_seats & ~ARENA_SEAT(seat))};
  }
  return transcript;
}

}  // namespace arena::sim
