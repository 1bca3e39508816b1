#include <set>

#include "base/words.hpp"
#include "support/desk.hpp"

namespace arena::test {
namespace {

class SlowExampleContests : public Desk {
 protected:
  static std::string config_of(const std::string& game) {
    return source_dir / "examples/contests" / (game + ".toml");
  }
};

TEST_F(SlowExampleContests, ThereIsOneForEachGameAndEachHouseBotIsInOne) {
  const auto listing = json("list");
  std::set<std::string> unseen;
  for (const std::string bot : column(listing["bots"], "name")) unseen.insert(bot);
  for (const std::string game : column(listing["games"], "name")) {
    // A small budget makes the check quick.
    const auto preview =
        json({"run", config_of(game), "--dry-run", "--out", "none.db", "--work-budget", "20"});
    EXPECT_THAT(preview["rejected"], IsEmpty()) << game;
    for (const auto& match : preview["matches"]) {
      for (const std::string bot : match["bots"]) unseen.erase(bot.substr(0, bot.find(':')));
    }
  }
  EXPECT_THAT(unseen, IsEmpty());
}

TEST_F(SlowExampleContests, GiveTheLaddersInTheDocs) {
  const auto page = contents_of(source_dir / "docs/reference/games.md");
  for (const std::string game : column(json("list")["games"], "name")) {
    const auto standings =
        json({"run", config_of(game), "--seed", "1", "--out", game + ".db"})["standings"];
    std::string ladder;
    for (const auto& row : standings) {
      const bool by_score = game == "rps" || game == "ipd" || game == "poker";
      auto figure =
          grouped(row["wins"]) + "-" + grouped(row["draws"]) + "-" + grouped(row["losses"]);
      if (row.contains("beaten")) figure = row["beaten"].dump();
      if (by_score) figure = grouped(row["score"]);
      ladder = " `" + row["name"].get<std::string>() + "` " + figure +
               (ladder.empty() ? " |" : ",") + ladder;
    }
    EXPECT_THAT(page, HasSubstr("| " + game + " |" + ladder));
  }
}

}  // namespace
}  // namespace arena::test
