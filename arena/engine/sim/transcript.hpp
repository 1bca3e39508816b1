// One seat's side of one game: what its bot was told, and what it answered. It has the outcomes of
// chance and the moves of other seats only as far as the bot was shown them.
#pragma once

#include <deque>
#include <variant>

#include "engine/sim/move_sequence.hpp"

namespace arena::sim {

struct Transcript {
  // The moves that took effect in a turn.
  using Shown = Moves;
  // Legal and View hold for all later questions, until the next step of their kind.
  struct Legal {
    std::vector<std::array<Move, 2>> runs;  // the first and the last move of each, ascending
    bool operator==(const Legal&) const = default;
  };
  struct View {
    std::string bytes;
    bool operator==(const View&) const = default;
  };
  // The bot is asked for a move. Its answer is the next one in `choices`.
  struct Asked {
    bool operator==(const Asked&) const = default;
  };
  using Step = std::variant<Shown, Legal, View, Asked>;

  struct End {
    Result result = Result::draw;
    BySeat<Score> scores{};
    bool operator==(const End&) const = default;
  };

  int seat = 0;
  arena_random stream{};
  std::deque<Step> steps{};
  MoveSequence choices{};            // of this seat alone
  std::optional<End> end{};          // as the bot was told it, if the bot got that far
  std::optional<Verdict> forfeit{};  // if this seat forfeited

  std::int64_t moves_asked() const;
  // The last question has no answer if any seat forfeited in that turn.
  bool ends_unanswered() const { return moves_asked() > choices.count(seat); }
};

// A Playback that also writes its side of the game into a transcript.
class TranscriptRecorder : public Playback {
 public:
  // Its calls throw InputError once the steps hold more than about `max_bytes`.
  TranscriptRecorder(MoveSequence::Reader& moves, Transcript& transcript, std::uint64_t max_bytes)
      : Playback(moves), transcript_(transcript), max_bytes_(max_bytes) {}

  void begin(Lane lane, int seat, const arena_random& stream) override;
  void show(Lane lane, Moves moves) override;
  void pose(Lane lane, const Question& question) override;
  Answer ask(Lane lane, Moves news) override;
  void end(Lane lane, Result result, const BySeat<Score>& scores) override;

  // Adds the question that was last posed, without an answer.
  void add_question();

 private:
  void add_step(Transcript::Step step, std::size_t bytes);

  Transcript& transcript_;
  std::uint64_t max_bytes_;
  std::uint64_t bytes_ = 0;
  // Parts of the next question. They wait here, because a bot is shown the last turn's moves first.
  std::optional<Transcript::Legal> new_legal_;
  std::optional<Transcript::View> new_view_;
};

// Throws InputError.
[[noreturn]] void refuse_long_transcript(std::uint64_t max_bytes);

}  // namespace arena::sim
