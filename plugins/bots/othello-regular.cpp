#include "othello/search.hpp"

namespace othello {
namespace {

struct Regular {
  static constexpr const char* summary = "Looks two moves ahead, for good squares and many moves";

  static arena::Move choose(arena::Turn& turn) {
    Search search;
    return best_at_depth(turn, board_of(turn), 2, search);
  }
};

}  // namespace
}  // namespace othello

ARENA_BOT_CLASS(othello::Regular, "othello")
