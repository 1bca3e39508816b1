#pragma once

#include <optional>
#include <vector>

#include "engine/sim/player.hpp"

namespace arena::sim {

// Wraps the player `original`, and copies everything that one of its lanes is told to the player
// `fresh`, which must make the same moves. The copies are sent in large batches. So there is no
// round trip for each move, and memory does not grow with the game's length.
class Retrace : public Player {
 public:
  struct Difference {
    std::int64_t move_number = 0;  // from 1; for a fault, the first of its batch
    Choice played{};
    Choice retraced{};
    std::optional<Fault> fault{};  // set instead of the two moves if `fresh` failed
  };

  static constexpr std::size_t default_batch_bytes = 256 * kibibyte;

  // With batches of 0 bytes, each move is compared as it is made.
  Retrace(Player& original, Lane lane, Player& fresh, std::size_t batch_bytes = default_batch_bytes)
      : original_(original), lane_(lane), fresh_(fresh), batch_bytes_(batch_bytes) {}

  // Returns the first difference. It may be found only when the lane's game ends.
  const std::optional<Difference>& difference() const { return difference_; }

  plugin::Language language() const override { return original_.language(); }
  void begin(Lane lane, int seat, const arena_random& stream) override;
  void set_view(Lane lane, std::string_view view) override;
  void show(Lane lane, const Moves& moves) override;
  void set_question(Lane lane, const Question& question) override;
  Answer ask(Lane lane, MovePair news) override;
  void end(Lane lane, Result result, const BySeat<Score>& scores) override;
  void send() override { original_.send(); }
  Reply receive() override;
  Player& player_for(Lane lane) override {
    return lane == lane_ ? *this : original_.player_for(lane);
  }

 private:
  struct AnswerPair {
    Choice played;
    Answer retraced;
  };

  bool follows(Lane lane) const { return lane == lane_ && !difference_; }
  void compare_if_due();

  Player& original_;
  Lane lane_;
  Player& fresh_;
  std::size_t batch_bytes_;
  std::vector<AnswerPair> answers_;  // since the last comparison
  std::optional<Answer> awaited_;    // the original's last answer, until its reply comes
  std::int64_t compared_ = 0;
  std::size_t unsent_bytes_ = 0;
  bool ended_ = false;
  std::optional<Difference> difference_;
};

}  // namespace arena::sim
