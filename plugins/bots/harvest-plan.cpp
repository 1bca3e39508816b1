#include "harvest/commander.hpp"

namespace harvest {
namespace {

class ChosenPlan {
 public:
  static constexpr const char* summary = "Keeps to the simple plan that its parameters give";
  static constexpr int max_seats = HARVEST_MAX_SEATS;
  static constexpr arena::Parameter parameters[] = {
      {"workers", ARENA_INTEGER, "20", "the workers that it wants", 0, HARVEST_MAX_PIECES},
      {"bases", ARENA_INTEGER, "3", "the bases that it wants", 1, 8},
      {"towers", ARENA_INTEGER, "0", "towers at each base", 0, 3},
      {"raid", ARENA_INTEGER, "0", "above 0: trains soldiers, and attacks with this many", 0,
       HARVEST_MAX_PIECES},
  };

  explicit ChosenPlan(arena::Turn& turn)
      : plan_{turn.settings().get<int>("workers"), turn.settings().get<int>("bases"),
              turn.settings().get<int>("towers"), turn.settings().get<int>("raid")} {}

  std::vector<harvest_order> give_orders(arena::Turn& turn) {
    return commander_.orders_for(turn.view<harvest_view>(), plan_);
  }

 private:
  Plan plan_;
  Commander commander_;
};

}  // namespace
}  // namespace harvest

ARENA_BOT_CLASS(harvest::ChosenPlan, "harvest")
