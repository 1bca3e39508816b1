// One seat's side of one game: what its bot was told, and what it answered. It has the outcomes of
// chance and the moves of other seats only as far as the bot was shown them.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <variant>

#include "base/error.hpp"
#include "engine/sim/move_sequence.hpp"

namespace arena::sim {

struct Transcript {
  // The moves that took effect in a turn. There are none if only the view has changed.
  using Shown = Moves;
  // Legal and View hold for all later steps, until the next step of their kind.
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
  int seats = 2;
  arena_random stream{};
  std::deque<Step> steps{};
  MoveSequence choices{};            // of this seat alone
  std::string readings{};            // of its clock
  std::optional<End> end{};          // as the bot was told it, if the bot got that far
  std::optional<Verdict> forfeit{};  // if this seat forfeited

  std::int64_t moves_asked() const {
    return std::ranges::count_if(steps,
                                 [](auto& step) { return std::holds_alternative<Asked>(step); });
  }
  // The last question has no answer if any seat forfeited in that turn.
  bool ends_unanswered() const { return moves_asked() > choices.count(seat); }
};

[[noreturn]] inline void refuse_long_transcript(std::uint64_t max_bytes) {
  throw InputError(
      fmt::format("the game is too long for a record, which holds up to {}. Choose a shorter game.",
                  size_text(max_bytes)));
}

}  // namespace arena::sim
