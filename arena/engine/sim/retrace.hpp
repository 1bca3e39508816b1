#pragma once

#include <optional>
#include <vector>

#include "engine/sim/player.hpp"

namespace arena::sim {

// Stands for `original` in a heat, and feeds all that one of its lanes sees to `fresh`, which must
// make the same moves. `fresh` gets it in a few large batches, so it costs no round trip a move,
// and memory does not grow with the game's length.
class Retrace : public Player {
 public:
  struct Difference {
    std::int64_t move_number = 0;  // from 1; for a fault, the first of its batch
    Move played = ARENA_NO_MOVE;
    Move retraced = ARENA_NO_MOVE;
    std::optional<Fault> fault{};  // if `fresh` failed, instead of those two moves
  };

  static constexpr std::size_t usual_batch = 256 * kibibyte;

  // With batches of 0 bytes, each move is compared as it is made.
  Retrace(Player& original, Lane lane, Player& fresh, std::size_t batch_bytes = usual_batch)
      : original_(original), lane_(lane), fresh_(fresh), batch_bytes_(batch_bytes) {}

  // The first one. Final once the lane's game has ended.
  const std::optional<Difference>& difference() const { return difference_; }

  void begin(Lane lane, int seat, const arena_random& stream) override;
  void show(Lane lane, Moves moves) override;
  void pose(Lane lane, const Question& question) override;
  Answer ask(Lane lane, Moves news) override;
  void end(Lane lane, Result result, const BySeat<Score>& scores) override;
  void send() override { original_.send(); }
  Reply receive() override;
  Player& contact_for(Lane lane) override {
    return lane == lane_ ? *this : original_.contact_for(lane);
  }

 private:
  // One move, by both players.
  struct Twin {
    Answer played;
    Answer retraced;
  };

  bool follows(Lane lane) const { return lane == lane_ && !difference_; }
  void compare_if_due();

  Player& original_;
  Lane lane_;
  Player& fresh_;
  std::size_t batch_bytes_;
  std::vector<Twin> twins_;  // since the last comparison
  std::int64_t compared_ = 0;
  std::size_t unsent_bytes_ = 0;
  bool ended_ = false;
  std::optional<Difference> difference_;
};

}  // namespace arena::sim
