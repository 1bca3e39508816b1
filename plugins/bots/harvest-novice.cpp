#include "harvest/commander.hpp"

namespace harvest {
namespace {

constexpr Plan plan{.workers = 6};

struct Novice : PlannedBot<plan> {
  static constexpr const char* summary = "Digs with a few workers from its first base";
};

}  // namespace
}  // namespace harvest

ARENA_BOT_CLASS(harvest::Novice, "harvest")
