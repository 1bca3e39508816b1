// One seat's side of one game: what its bot was told, and what it answered. Chance and the
// opponent's choices are in it only as far as the seat was shown them.
#pragma once

#include <deque>
#include <variant>

#include "engine/sim/player.hpp"

namespace arena::sim {

// Of a game that ended by its rules.
constexpr Result result_of(const BySeat<Score>& scores, int seat) {
  if (scores[0] == scores[1]) return Result::draw;
  return scores[seat] > scores[1 - seat] ? Result::win : Result::loss;
}

// From a loss up. These names are public.
constexpr std::array<std::string_view, 3> result_names = {"loss", "draw", "win"};
constexpr std::string_view name_of(Result result) {
  return result_names.at(static_cast<int>(result) + 1);
}

struct Transcript {
  // The moves that took effect in a turn.
  using Shown = Moves;
  // These two hold for the questions that follow.
  struct Legal {
    std::vector<std::array<Move, 2>> runs;  // first and last, ascending
    bool operator==(const Legal&) const = default;
  };
  struct View {
    std::string bytes;
    bool operator==(const View&) const = default;
  };
  struct Asked {
    std::optional<Move> chosen;  // none in the turn of a forfeit, whoever's that was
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
  std::optional<End> end{};          // as the bot was told it, if it got that far
  std::optional<Verdict> forfeit{};  // its own

  std::int64_t moves_asked() const;
};

// Stands for `original`, which answers at once, in one lane, and writes down what passes.
class Scribe : public Player {
 public:
  // Throws InputError once the steps hold more than about `most_bytes`.
  Scribe(Player& original, Transcript& transcript, std::uint64_t most_bytes)
      : original_(original), transcript_(transcript), most_bytes_(most_bytes) {}

  void begin(Lane lane, int seat, const arena_random& stream) override;
  void show(Lane lane, Moves moves) override;
  void pose(Lane lane, const Question& question) override;
  Answer ask(Lane lane, Moves news) override;
  void end(Lane lane, Result result, const BySeat<Score>& scores) override;

  // After the last `pose`, if no answer to it counted.
  void leave_unanswered() { note_question(std::nullopt); }

 private:
  void note(Transcript::Step step, std::size_t bytes);
  void note_question(std::optional<Move> chosen);

  Player& original_;
  Transcript& transcript_;
  std::uint64_t most_bytes_;
  std::uint64_t bytes_ = 0;
  // Of the next question. They wait, because a bot hears the news first.
  std::optional<Transcript::Legal> new_legal_;
  std::optional<Transcript::View> new_view_;
};

[[noreturn]] void refuse_long_transcript(std::uint64_t most_bytes);

}  // namespace arena::sim
