#include "harvest/commander.hpp"

namespace harvest {
namespace {

constexpr Plan plan{.workers = 24, .bases = 4, .is_watchful = true};

struct Expert : PlannedBot<plan> {
  static constexpr const char* summary = "Spreads over the map, scouts, and arms when its enemies do";
};

}  // namespace
}  // namespace harvest

ARENA_BOT_CLASS(harvest::Expert, "harvest")
