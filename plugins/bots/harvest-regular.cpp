#include "harvest/commander.hpp"

namespace harvest {
namespace {

constexpr Plan plan{.workers = 14, .bases = 2, .towers = 1};

struct Regular : PlannedBot<plan> {
  static constexpr const char* summary = "Adds a second base, and guards each with a tower";
};

}  // namespace
}  // namespace harvest

ARENA_BOT_CLASS(harvest::Regular, "harvest")
