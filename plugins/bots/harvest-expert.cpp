#include "harvest/commander.hpp"

namespace harvest {
namespace {

constexpr Plan plan{.workers = 20, .bases = 3, .raid = 12, .is_watchful = true};

struct Expert : PlannedBot<plan> {
  static constexpr const char* summary =
      "Spreads out, scouts, guards against raids, and then attacks";
};

}  // namespace
}  // namespace harvest

ARENA_BOT_CLASS(harvest::Expert, "harvest")
