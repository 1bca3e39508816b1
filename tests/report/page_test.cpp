#include "views/pages/page.hpp"

#include "engine/store/database.hpp"
#include "support/desk.hpp"
#include "views/pages/board.hpp"
#include "views/pages/match.hpp"
#include "views/pages/replay.hpp"

namespace arena::test {
namespace {

// Returns the text between the first `start` and the next `end`.
std::string part_of_page(const std::string& html, const std::string& start,
                         const std::string& end) {
  const auto from = html.find(start) + start.size();
  return html.substr(from, html.find(end, from) - from);
}

Json data_in_page(const std::string& html) {
  return Json::parse(part_of_page(html, "id=\"report\">", "</script>"));
}

// The indices in a PackedMatch of web/types.js.
enum PackedMatchPart { match_rows, match_stats, match_outcomes, match_tracks = 6 };

class ReportPage : public Desk {
 protected:
  void enter(const std::string& names, const std::string& house_bot = "random") const {
    for (const auto& name : words_of(names)) copy_house_bot(house_bot, "entries/" + name + ".so");
  }

  std::string html_of(const std::string& results_and_flags) const {
    json("report --out page.html " + results_and_flags);
    return contents_of(at("page.html"));
  }

  struct OpenResults {
    explicit OpenResults(const fs::path& file) : results(file, store::Results::Access::read) {}

    views::Page page(std::size_t max_bytes) const {
      return views::page_of(results, store::summarise(results), &replayer, ARENA_EVERYONE,
                            max_bytes);
    }

    store::Results results;
    runner::Replayer replayer{results, admission::Catalogue(shipped_dir), false};
  };
};

TEST_F(ReportPage, HoldsNoSeedSourcePathOrOutput) {
  enter("ann");
  write("entries/typo.c", "int tell_tale_source = undeclared;");
  bot("entries/loud.so", R"(puts("tell-tale-output"); fflush(stdout); return -7;)",
      "#include <stdio.h>");
  const auto contest =
      arena("run --bots entries --game rps:rounds=5 --seed tell-tale-seed --out cup.db");
  const auto match =
      arena("match entries/loud.so random --game rps --seed tell-tale-seed --out match.db");
  ASSERT_THAT(contest.out, HasSubstr("tell_tale_source"));
  ASSERT_THAT(match.out, HasSubstr("It played -7"));
  for (const auto* file : {"cup.db", "match.db"}) {
    const auto html = html_of(file);
    for (const std::string secret :
         {"tell-tale", "tell_tale", "\177ELF", "entries/", "It played -7"}) {
      EXPECT_EQ(html.find(secret), std::string::npos) << file << " has " << secret;
    }
    EXPECT_EQ(html.find(at("").string()), std::string::npos);
    EXPECT_NE(html.find("\"illegal-move\""), std::string::npos);
  }
  EXPECT_EQ(data_in_page(html_of("cup.db"))["board"]["rejected"], Json::parse(R"([
      {"name": "loud", "verdict": "illegal-move"}, {"name": "typo", "verdict": "compile-error"}])"));
}

TEST_F(ReportPage, UnderPseudonymsNeitherNamesNorSeatsTellWhoIsWho) {
  enter("abara bianchi castro dvorak eriksen");
  write("entries/fontaine.so", "no library");
  json("run --bots entries --game nim --games 3 --seed 1 --out cup.db");
  const auto html = html_of("cup.db --pseudonyms");
  for (const auto& name : words_of("abara bianchi castro dvorak eriksen fontaine")) {
    EXPECT_EQ(html.find(name), std::string::npos) << name;
  }
  const auto data = data_in_page(html);
  EXPECT_EQ(column(data["board"]["standings"], "name"),
            column(json("standings cup.db --pseudonyms")["standings"], "name"));
  ASSERT_EQ(data["matches"].size(), 10);
  for (const auto& match : data["matches"]) {
    // The better placed has the first seat, then the other. A lot says who begins the third game.
    std::vector<int> first_sides;
    for (const char letter : match[match_outcomes].get<std::string>()) {
      first_sides.push_back((letter - 'a') % 2);
    }
    EXPECT_THAT(first_sides, ElementsAre(0, 1, testing::_));
  }
}

TEST(PseudonymousMatch, DropsAnOddGameIfTheAlphabetSaysWhoBeginsIt) {
  views::PageMatch match;
  for (const int first_side : {1, 0, 1}) match.games.push_back({{}, {}, first_side});
  match.hide_order_of_names(contest::Deals::by_pair);
  ASSERT_EQ(match.games.size(), 2);
  EXPECT_EQ(match.games[0].first_side, 0);
}

TEST_F(ReportPage, ReplacesOnlyAnEarlierPage) {
  json("match random fixed --game nim --out match.db");
  const auto results = contents_of(at("match.db"));
  write("index.html", "<!doctype html>\n<p>My own page, which took me all of the last week.</p>");
  fs::create_symlink("match.db", at("link.html"));
  EXPECT_THAT(refusal("report match.db --out match.db"), HasSubstr("is left alone"));
  EXPECT_THAT(refusal("report match.db --out index.html"), HasSubstr("is in the way"));
  EXPECT_THAT(refusal("report match.db --out link.html"), HasSubstr("not an ordinary file"));
  EXPECT_THAT(refusal("report match.db --out ."), HasSubstr("not an ordinary file"));
  EXPECT_THAT(refusal("report match.db --out no/page.html"), HasSubstr("cannot be written"));
  EXPECT_THAT(refusal("report match.db"), HasSubstr("--out page.html"));
  EXPECT_THAT(refusal("report index.html --out page.html"), HasSubstr("not a results file"));
  EXPECT_EQ(contents_of(at("match.db")), results);
  EXPECT_THAT(contents_of(at("index.html")), HasSubstr("My own page"));

  write("page.html", "");
  const auto first = html_of("match.db");
  json("match random fixed --game rps --out other.db");
  EXPECT_TRUE(html_of("other.db") != first);
  EXPECT_TRUE(html_of("match.db") == first);
}

TEST_F(ReportPage, LeavesOutReplaysAndThenMatchesToKeepToItsSize) {
  enter("a b c d e f g h i j");
  json("run --bots entries --game rps:rounds=300 --games 4 --seed 1 --out cup.db");
  const OpenResults cup(at("cup.db"));
  const auto whole = cup.page(views::default_page_bytes);
  EXPECT_EQ(whole.contents.replays, 45 * 4);

  // A replay of 300 rounds takes 200 bytes, so 30 or so must go: the last games of 17 matches.
  const auto tight = cup.page(whole.html.size() - 6'000);
  EXPECT_LE(tight.html.size(), whole.html.size() - 6'000);
  EXPECT_EQ(tight.contents.matches_left_out, 0);
  const auto data = data_in_page(tight.html);
  std::int64_t tracks = 0;
  for (const auto& match : data["matches"]) {
    const auto count = std::ssize(match[match_tracks]);
    tracks += count;
    EXPECT_THAT(count, match[match_rows][1] < 8 ? testing::Matcher<long>(4) : testing::AnyOf(2, 3));
  }
  EXPECT_EQ(tracks, tight.contents.replays);

  const auto tiny = cup.page(whole.html.size() - 42'000);
  EXPECT_LE(tiny.html.size(), whole.html.size() - 42'000);
  EXPECT_GT(tiny.contents.matches_left_out, 0);
  const auto little = data_in_page(tiny.html);
  EXPECT_EQ(std::ssize(little["matches"]) + tiny.contents.matches_left_out, 45);
  EXPECT_EQ(little["matches"][0][match_rows], Json({0, 1}));
  for (const auto* part : {"board", "heat", "entrants"}) EXPECT_EQ(little[part], data[part]);
}

TEST_F(ReportPage, ShowsTheTimeThatEachBotTookInTheGames) {
  bot("slow.so", "for (volatile int spin = 0; spin < 3000000; ++spin) {} return FIRST;");
  json("match slow.so fixed --game rps:rounds=5 --games 4 --out match.db");
  std::map<std::string, std::int64_t> microseconds;
  const auto data = data_in_page(html_of("match.db"));
  for (const auto& entrant : data["entrants"]) microseconds[entrant[0]] = entrant[1][1];
  // No processor makes 60 million such steps in 5 ms.
  EXPECT_GT(microseconds["slow"], 5'000);
  EXPECT_GT(microseconds["fixed"], 0);
  EXPECT_LT(microseconds["fixed"], microseconds["slow"]);
}

TEST_F(ReportPage, AReplayStatesItsGameAndEndsAtTheLimit) {
  json("match fixed:move=paper fixed:move=rock --game rps:rounds=20500 --games 2 --out long.db");
  const OpenResults match(at("long.db"));
  Json replay;
  store::for_each_game(match.results, true, [&](const auto& place, const auto& game) {
    const auto one = Json::parse(views::replay_json(match.replayer, place, game, ARENA_EVERYONE));
    if (one["seats"][0]["name"] == "fixed:move=paper") replay = one;
  });
  EXPECT_EQ(replay["seats"], Json::parse(R"([
      {"name": "fixed:move=paper", "score": 20500, "result": 1, "forfeit": null},
      {"name": "fixed:move=rock", "score": -20500, "result": -1, "forfeit": null}])"));
  EXPECT_EQ(replay["book"]["steps"][1], Json::parse(R"({"moves": ["paper", "rock"],
      "gains": [1, -1], "squares": [[0, 0, "paper", 1], [1, 1, "rock", -1]]})"));
  // Step 0 and then 20,000 times step 1, in a bit each: 111110, 111111 ... 111.
  EXPECT_EQ(replay["track"], Json({20'500, 20'001, 1, "+" + std::string(3'332, '/') + "H"}));
}

TEST_F(ReportPage, ASwissRoundShowsWhoMetAndWhoWon) {
  bot("entries/paper.so", "return 1;");
  bot("entries/rock.so", "return 0;");
  bot("entries/stone.so", "return 0;");
  json(
      "run --bots entries --game rps:rounds=3 --games 2 --format swiss --swiss-rounds 3 --out "
      "cup.db");
  const OpenResults cup(at("cup.db"));
  const auto board = views::board_json(store::summarise(cup.results));
  Words ties;
  for (const auto& round : board["stages"][0]["rounds"]) {
    for (const auto& tie : round) {
      std::set<std::string> sides;
      for (const auto& side : tie["bots"]) {
        const bool won = !tie["winner"].is_null() && side == tie["bots"][tie["winner"].get<int>()];
        sides.insert(side["name"].get<std::string>() + side["score"].dump() + (won ? "!" : ""));
      }
      ties.push_back(*sides.begin() + (sides.size() == 2 ? " " + *sides.rbegin() : ""));
    }
  }
  EXPECT_THAT(ties, testing::UnorderedElementsAre("paper6! rock-6", "paper6! stone-6",
                                                  "rock0 stone0", "paper0!", "rock0!", "stone0!"));
}

TEST_F(ReportPage, RefusesAGameThatDoesNotFollowFromItsMoves) {
  json("match fixed:move=paper fixed:move=rock --game rps:rounds=3 --games 1 --out match.db");
  store::Database(at("match.db")).execute("UPDATE games SET score0 = 2");
  const store::Results forged(at("match.db"), store::Results::Access::inspect);
  const runner::Replayer replayer(forged, admission::Catalogue(shipped_dir), false);
  EXPECT_THAT([&] { views::page_of(forged, store::summarise(forged), &replayer, ARENA_EVERYONE); },
              testing::ThrowsMessage<std::runtime_error>(HasSubstr("does not follow")));
}

class SlowReportPage : public ReportPage {};

// The games are made up, because checking and playing so many bots would take far longer.
TEST_F(SlowReportPage, ARoundRobinOfTwoThousandKeepsToTenMegabytes) {
  enter("ann bob");
  json("run --bots entries --game nim --games 1 --out pair.db");
  {
    const store::Results pair(at("pair.db"), store::Results::Access::read);
    auto setup = pair.setup();
    setup.deals = contest::Deals::by_pair;  // so that each pair's one game has the number 0
    setup.field.resize(2'000, setup.field[0]);
    for (int entrant = 0; entrant < 2'000; ++entrant) {
      setup.field[entrant].name = "entrant-" + std::to_string(1'000 + entrant);
    }
    store::Results crowd(at("crowd.db"), store::Results::Access::write);
    crowd.set_setup(setup, [&](const Hash& hash) { return pair.plugin_bytes(hash); });
    for (contest::EntrantId one = 0; one < 2'000; ++one) {
      std::vector<store::StoredGame> games;
      for (auto other = one + 1; other < 2'000; ++other) {
        auto& game = games.emplace_back();
        game.slot.entrants = {one, other};
        game.record.results = {sim::Result::win, sim::Result::loss};
        if ((one + other) % 5 == 0) std::ranges::reverse(game.record.results);
      }
      crowd.add(games);
    }
  }
  const auto written = json("report crowd.db --out crowd.html");
  EXPECT_LE(fs::file_size(at("crowd.html")), 10'000'000);
  const auto data = data_in_page(contents_of(at("crowd.html")));
  EXPECT_EQ(data["board"]["standings"].size(), 2'000);
  EXPECT_GT(data["matches"].size(), 10'000);
  EXPECT_EQ(written["matches_left_out"], 1'999'000 - data["matches"].size());
  // A letter for each opponent, and a 1 for itself.
  EXPECT_EQ(data["heat"]["rows"][1'000].get<std::string>().size(), 2'000);
}

}  // namespace
}  // namespace arena::test
