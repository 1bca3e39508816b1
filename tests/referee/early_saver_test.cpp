#include "engine/referee/early_saver.hpp"

#include "support/desk.hpp"

namespace arena::test {
namespace {

TEST(EarlySaver, TakesBackTheSavedGamesThatTurnOutInvalid) {
  std::mutex storing;
  std::set<std::uint32_t> stored;
  const referee::EarlySaving saving{[&](const std::vector<referee::PlayedGame>& games) {
                                      for (const auto& game : games)
                                        stored.insert(game.slot.number);
                                    },
                                    [&](std::span<const contest::Slot> slots) {
                                      for (const auto& slot : slots) stored.erase(slot.number);
                                    }};
  referee::EarlySaver saver(saving, storing);
  referee::EarlySaver::Heat heat(saver);
  const std::vector<referee::PlayedGame> games = {{{{0, 1}, 4}, {}}, {{{0, 1}, 5}, {}}};
  for (const auto& game : games) heat.add(game);
  ASSERT_TRUE(eventually([&] {
    const std::scoped_lock lock(storing);
    return stored.size() == 2;
  }));
  heat.end_with(std::span(games).last(1));
  EXPECT_THAT(stored, ElementsAre(5));
}

}  // namespace
}  // namespace arena::test
