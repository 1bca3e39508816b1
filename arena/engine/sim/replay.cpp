#include "engine/sim/replay.hpp"

#include <deque>
#include <utility>

namespace arena::sim {
namespace {

// Feeds a record's moves and faults into the game loop. The loop asks the seats in the same order
// in which the log has their moves.
class RecordedGame : public GameObserver {
 public:
  RecordedGame(const plugin::Rules& rules, const GameRecord& recorded, const ReplayOptions& options)
      : rules_(rules), recorded_(recorded), options_(options), moves_(rules, recorded.moves) {}

  MoveSequence::Reader& reader() { return reader_; }
  Player& new_playback() { return playbacks_.emplace_back(reader_); }

  // Each seat that has no player in the fixture gets a Playback.
  GameRecord play(Fixture fixture) {
    fixture.players.resize(rules_.seats());
    for (auto*& player : fixture.players) {
      if (player == nullptr) player = &new_playback();
    }
    fixture.observer = this;
    return std::move(play_heat(rules_, {&fixture, 1}, options_.recording).front());
  }

  void on_turn(const Position& position, const Moves& effects, bool by_chance) override {
    if (by_chance) reader_.skip_chance();
    // A move without an effect may still get one from chance. If it does not, the game has hidden
    // it.
    auto choices =
        effects.any() || position.to_act() != ARENA_CHANCE ? reader_.take_choices() : Moves();
    for (int seat = 0; seat < rules_.seats() && !by_chance; ++seat) {
      if (choices[seat] == ARENA_NO_MOVE && recorded_.faults[seat]) choices[seat] = effects[seat];
    }
    if (!effects.any() && !choices.any()) {
      if (options_.quiet_viewer) options_.quiet_viewer(position);
    } else if (options_.viewer) {
      options_.viewer(position, effects, choices);
    }
  }

  const Fault* fault_after(std::int64_t turns, int seat) const override {
    const auto& fault = recorded_.faults[seat];
    return fault && turns == fault->exit_turn.value_or(recorded_.turns) ? &*fault : nullptr;
  }

 private:
  const plugin::Rules& rules_;
  const GameRecord& recorded_;
  const ReplayOptions& options_;
  MoveSequence moves_;
  MoveSequence::Reader reader_{moves_};
  std::deque<Playback> playbacks_;
};

// A Playback that also writes its side of the game into a transcript.
class TranscriptRecorder : public Playback {
 public:
  TranscriptRecorder(MoveSequence::Reader& moves, Transcript& transcript, std::uint64_t max_bytes)
      : Playback(moves), transcript_(transcript), max_bytes_(max_bytes) {}

  void set_view(Lane /*lane*/, std::string_view view) override {
    add_step(Transcript::View{std::string(view)}, view.size());
  }
  void show(Lane /*lane*/, const Moves& moves) override { add_step(moves, 0); }

  void set_question(Lane /*lane*/, const Question& question) override {
    if (!question.view.empty()) new_view_ = {std::string(question.view)};
    if (!question.legal_changed) return;
    auto& runs = new_legal_.emplace().runs;
    for (const Move move : question.legal) {
      if (runs.empty() || runs.back()[1] + 1 != move) runs.push_back({move, move});
      runs.back()[1] = move;
    }
  }

  Answer ask(Lane lane, MovePair news) override {
    const auto answer = Playback::ask(lane, news);
    if (news.any()) add_step(Moves(news), 0);
    add_question();
    transcript_.choices.add(transcript_.seat, latest());
    return answer;
  }

  void end(Lane /*lane*/, Result result, const BySeat<Score>& scores) override {
    transcript_.end = {result, scores};
  }

  // Adds the question that was last set, without an answer.
  void add_question() {
    if (const auto legal = std::exchange(new_legal_, {})) add_step(*legal, 2 * legal->runs.size());
    if (const auto view = std::exchange(new_view_, {})) add_step(*view, view->bytes.size());
    add_step(Transcript::Asked(), 0);
  }

 private:
  static constexpr std::size_t bytes_per_step = 8;

  void add_step(const auto& step, std::size_t bytes) {
    bytes_ += bytes_per_step + bytes;
    if (bytes_ > max_bytes_) refuse_long_transcript(max_bytes_);
    transcript_.steps.emplace_back(step);
  }

  Transcript& transcript_;
  std::uint64_t max_bytes_;
  std::uint64_t bytes_ = 0;
  // Parts of the next question. They wait here, because a bot is shown the last turn's moves first.
  std::optional<Transcript::Legal> new_legal_;
  std::optional<Transcript::View> new_view_;
};

}  // namespace

Replayed replay(const plugin::Rules& rules, Fixture fixture, const GameRecord& recorded,
                const ReplayOptions& options) {
  RecordedGame game(rules, recorded, options);
  BySeat<std::optional<Retrace>> retraces(rules.seats());
  for (int seat = 0; seat < std::ssize(fixture.players); ++seat) {
    auto*& player = fixture.players[seat];
    if (player == nullptr) continue;
    player->give_readings({recorded.readings[seat]});
    player = &retraces[seat].emplace(game.new_playback(), 0, *player, options.batch_bytes);
  }
  Replayed replayed{game.play(fixture), {}};
  for (const auto& retrace : retraces)
    replayed.differences.push_back(retrace ? retrace->difference() : std::nullopt);
  return replayed;
}

GameRecord play_up_to_forfeit(const plugin::Rules& rules, Fixture fixture,
                              const GameRecord& recorded, Recording recording) {
  for (int seat = 0; seat < rules.seats(); ++seat)
    fixture.players[seat]->give_readings({recorded.readings[seat]});
  return RecordedGame(rules, recorded, {.recording = recording}).play(fixture);
}

Transcript transcribe(const plugin::Rules& rules, Fixture fixture, const GameRecord& recorded,
                      int seat, std::uint64_t max_bytes) {
  const auto& fault = recorded.faults[seat];
  const auto last_turn = fault && fault->exit_turn ? *fault->exit_turn : recorded.turns;
  Position last(rules);
  const auto keep_last = [&](const Position& position, auto... /*moves*/) {
    if (position.turns() == last_turn) last = position;
  };
  const ReplayOptions options{.recording = {}, .viewer = keep_last, .quiet_viewer = keep_last};
  RecordedGame game(rules, recorded, options);
  Transcript transcript{seat, rules.seats(), fixture.streams[seat]};
  transcript.choices = MoveSequence(rules.has(ARENA_ORDERS));
  transcript.readings = recorded.readings[seat];
  TranscriptRecorder recorder(game.reader(), transcript, max_bytes);
  fixture.players.assign(rules.seats(), nullptr);
  fixture.players[seat] = &recorder;
  game.play(fixture);
  if (!recorded.is_forfeit() || (!fault && last.to_act() == ARENA_GAME_OVER && rules.seats() > 2))
    return transcript;

  // A replay stops just before the call in which a bot failed. That is the call to debug, so it is
  // added here.
  if (fault) transcript.forfeit = fault->verdict;
  const auto others = recorded.offenders() & ~ARENA_SEAT(seat);
  if (last.to_act() == ARENA_GAME_OVER) {
    transcript.end = {result_of(last.scores(), seat, rules.seats() > 2 ? others : 0),
                      last.scores()};
  } else if (last.is_to_act(seat)) {
    recorder.set_question(0, last.question_for(seat));
    recorder.add_question();
  } else if (recorded.offenders() == plugin::first_seats(rules.seats()) && !fault->exit_turn) {
    // The bot failed while it was told that it had won by forfeit.
    transcript.end = {Result::win, last.forfeit_scores(others)};
  }
  return transcript;
}

}  // namespace arena::sim
