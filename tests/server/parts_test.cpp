#include <rapidcheck.h>

#include <set>

#include "base/error.hpp"
#include "engine/contest/tournament.hpp"
#include "features/server/batch_planner.hpp"
#include "features/server/http.hpp"
#include "features/server/markdown.hpp"
#include "features/server/multipart.hpp"
#include "features/server/rate_limiter.hpp"
#include "features/server/reveal_schedule.hpp"
#include "features/server/show_script.hpp"
#include "features/server/timestamp.hpp"
#include "features/server/url.hpp"
#include "support/desk.hpp"
#include "support/made_up_game.hpp"

namespace arena::test {
namespace {

using namespace std::chrono_literals;

// The figures are those of `date -u -d … +%s`.
TEST(Deadline, IsReadWithItsOffset) {
  EXPECT_EQ(server::parse_timestamp("2027-03-14T17:00:00Z"), 1'805'043'600'000);
  for (const auto* same :
       {"2027-03-14T18:00:00+01:00", " 2027-03-14 12:00 -0500 ", "2027-03-14T17:00:00.000Z"})
    EXPECT_EQ(server::timestamp_text(server::parse_timestamp(same)), "2027-03-14T17:00:00Z")
        << same;
  for (const auto* wrong :
       {"", "18:00", "2027-03-14", "2027-02-30 10:00Z", "27-03-14 10:00", "2027-03-14 6:00 pm"})
    EXPECT_THROW(server::parse_timestamp(wrong), InputError) << wrong;
}

TEST(Url, IsReadAsPeopleTypeIt) {
  const std::map<std::string, std::string> expected = {
      {" Arena.Example.org ", "http://arena.example.org/"},
      {"localhost:8080", "http://localhost:8080/"},
      {"HTTPS://arena.test:443/Cup/team#token=1", "https://arena.test/Cup/team/"},
      {"http://[::1]:443/a%20b/?c=d", "http://[::1]:443/a%20b/"}};
  for (const auto& [typed, url] : expected) EXPECT_EQ(server::parse_url(typed).text(), url);
  for (const auto* wrong : {"", "http://", "ftp://a.test", "ann@a.test", "a b.test", "a.test:x"})
    EXPECT_THROW(server::parse_url(wrong), InputError) << wrong;
}

TEST(Url, HostHeaderGivesItsHostOnlyIfItHoldsNothingElse) {
  EXPECT_EQ(server::host_in_header("localhost:8080"), "localhost");
  EXPECT_EQ(server::host_in_header("[::1]:8080"), "::1");
  for (const auto* wrong : {"", "rival.test@localhost", "localhost/rival.test", "localhost#rival"})
    EXPECT_EQ(server::host_in_header(wrong), wrong);
}

TEST(Url, QueryIsDecodedAndAStrayPercentSignIsRefused) {
  const std::map<std::string, std::string> expected = {
      {"bot", "Zoë & co+"}, {"raw", "[ë]"}, {"zero", std::string("1\0x", 3)}, {"none", ""}};
  EXPECT_EQ(server::query_parameters("/?bot=Zo%C3%ab+%26+co%2B&raw=[ë]&flag&zero=1%00x&none="),
            expected);
  for (const auto* wrong : {"/?a=%", "/?a=%4", "/?a=%4g", "/?a=%%41"})
    EXPECT_THROW(server::query_parameters(wrong), server::HttpError) << wrong;
}

TEST(RateLimiter, RefillsEvenlyAndSeparatelyForEachClient) {
  server::RateLimiter limiter(3, 60s);
  const auto start = server::RateLimiter::Clock::now();
  const auto spent = [&](const char* client, std::chrono::seconds later) {
    int actions = 0;
    while (limiter.try_acquire(client, start + later)) ++actions;
    return actions;
  };
  EXPECT_EQ(spent("ann", 0s), 3);
  EXPECT_EQ(spent("bob", 0s), 3);
  EXPECT_EQ(spent("ann", 19s), 0);
  EXPECT_EQ(spent("ann", 41s), 2);
  EXPECT_EQ(spent("ann", 3600s), 3);
}

TEST(Form, GivesBackAnyBytesAndRefusesWhatIsCutShort) {
  EXPECT_TRUE(rc::check([](const std::string& one, const std::string& other) {
    const auto part = [](const std::string& name, const std::string& bytes) {
      return "--a b\r\nContent-Disposition: form-data; name=\"f\"" + name + "\r\n\r\n" + bytes +
             "\r\n";
    };
    const auto body = part("; filename=\"src\\one; two.c\"", one + "\r\n--a") +
                      part("", "no file") + part("; FILENAME=other.c", other) + "--a b--";
    const std::string type = "Multipart/Form-Data; boundary=\"a b\"";
    const Files expected = {{"src/one; two.c", one + "\r\n--a"}, {"other.c", other}};
    RC_ASSERT(server::files_of_form(type, body) == expected);
    const auto length = *rc::gen::inRange<std::size_t>(0, body.size());
    RC_ASSERT_THROWS_AS(server::files_of_form(type, body.substr(0, length)), server::HttpError);
  }));
}

TEST(RateLimiter, WorkPastTheLimitMustBeWaitedOff) {
  server::RateLimiter limiter(10, 60s);
  const auto start = server::RateLimiter::Clock::now();
  limiter.charge("ann", 12, start);
  EXPECT_EQ(limiter.left("ann", start + 12s), 0);
  EXPECT_FALSE(limiter.try_acquire("ann", start + 18s, 2));
  EXPECT_EQ(limiter.left("ann", start + 30s), 3);
  EXPECT_EQ(limiter.left("bob", start), 10);
}

TEST(Markdown, KeepsTablesAndCodeButNoHtmlOrLink) {
  EXPECT_EQ(
      server::markup_of("<script>x</script> [a](javascript:b) `c`\n\n| d |\n|---|\n| *e* |\n"),
      server::Json::parse(R"(["div",
      ["p", "<script>x</script> ", ["span", "a"], " ", ["code", "c"]],
      ["table", ["thead", ["tr", ["th", "d"]]], ["tbody", ["tr", ["td", ["em", "e"]]]]]])"));
}

TEST(MostTellingGame, HasTheOutcomeOfItsMatchAndNoForfeit) {
  std::vector<store::StoredGame> games;
  // The first member's score, and the game's turns.
  for (const auto& [score, turns] :
       {std::pair(-1, 40), {0, 42}, {9, 12}, {3, 30}, {30, 20}, {7, 35}}) {
    const contest::Slot slot{{0, 1}, static_cast<std::uint32_t>(games.size())};
    games.push_back({{slot, made_up_game(slot, {score, 0})}});
    games.back().record.turns = turns;
  }
  games.back().record.faults[games.back().slot.seat_of(1)] = sim::Fault();
  EXPECT_EQ(server::most_telling(games, 0, false, contest::Ranking::by_wins), 3);
  // The mean lead is 8.
  EXPECT_EQ(server::most_telling(games, 0, false, contest::Ranking::by_score), 2);
  EXPECT_EQ(server::most_telling(games, 1, false, contest::Ranking::by_wins), 0);
  EXPECT_EQ(server::most_telling(games, 0, true, contest::Ranking::by_wins), 1);
}

class LadderBatch : public testing::Test {
 protected:
  // Adds entrants with these times per game, and marks 20 games of each pair as missing.
  void enter(const std::vector<Duration>& costs, const std::vector<contest::Pair>& pairs) {
    for (const auto cost : costs)
      field.push_back({.name = std::to_string(field.size()),
                       .settings = {},
                       .profile = referee::Profile{cost}});
    for (const auto& pair : pairs)
      std::ranges::copy(contest::slots_of({pair, 0, 20}), std::back_inserter(missing));
  }
  std::vector<contest::Slot> next() const {
    return planner.next(field, missing, 2s, [](auto&) { return 1.0; });
  }

  server::BatchPlanner planner{2};
  std::vector<store::Entrant> field;
  std::vector<contest::Slot> missing;
};

TEST_F(LadderBatch, ASlowBotDelaysOnlyItsOwnGames) {
  enter({5s, 1ms, 1ms}, {{0, 1}, {0, 2}, {1, 2}});
  EXPECT_EQ(next(), contest::slots_of({{1, 2}, 0, 20}));
  missing.resize(40);
  EXPECT_EQ(next(), contest::slots_of({{0, 1}, 0, 2}));
  EXPECT_FALSE(planner.may_abandon(next()));
}

TEST_F(LadderBatch, TheBotInMostUnfinishedGamesCountsAsSlowUntilItPlaysQuickly) {
  enter({1ms, 1ms, 1ms, 1ms}, {{0, 1}, {0, 2}, {0, 3}, {1, 2}});
  ASSERT_EQ(next(), missing);
  planner.learn(field, missing, {}, 5);
  EXPECT_EQ(next(), contest::slots_of({{1, 2}, 0, 20}));
  missing.resize(60);
  for (int round = 0; round < 3; ++round) {
    const auto batch = next();
    planner.learn(field, batch, {batch.begin(), batch.end()}, 0.1);
  }
  EXPECT_EQ(next(), missing);
}

TEST_F(LadderBatch, OneSlowPairDoesNotDelayTheOtherGamesOfItsBots) {
  enter({1ms, 1ms, 1ms}, {{0, 1}});
  planner.learn(field, missing, {}, 5);
  enter({}, {{0, 2}, {1, 2}});
  EXPECT_EQ(next(), std::vector(missing.begin() + 20, missing.end()));
}

// Returns the matches of each revealed round. The first of each pair wins all its games.
std::vector<std::vector<contest::Pair>> revealed_rounds(const std::vector<contest::Stage>& stages,
                                                        int entrants, int house) {
  store::Setup setup{"", "", {}, {}, stages};
  contest::Field field;
  for (int id = 0; id < entrants + house; ++id) {
    setup.field.push_back({.name = "", .settings = {}, .house = id < house});
    (id < house ? field.house : field.seeds).push_back(id);
  }
  server::RevealSchedule schedule(setup);
  std::vector<std::vector<contest::Pair>> rounds(schedule.rounds().size());
  contest::run_tournament(stages, field, contest::Ranking::by_wins,
                          [&](const contest::Round& round, const contest::GameCounter& count) {
                            for (const auto& match : round.matches) {
                              rounds.at(schedule.round_of(round, match))
                                  .push_back({match.entrants[0], match.entrants[1]});
                              for (const auto& slot : slots_of(match))
                                count(slot, made_up_game(slot, {1, 0}));
                            }
                          });
  return rounds;
}

TEST(RevealSchedule, InASmallRoundRobinEachEntrantHasOneMatchPerRound) {
  for (int entrants = 2; entrants <= 8; ++entrants) {
    const auto rounds = revealed_rounds({{}}, entrants, 0);
    EXPECT_EQ(rounds.size(), entrants % 2 == 0 ? entrants - 1 : entrants);
    for (const auto& pairs : rounds) {
      std::set<contest::EntrantId> playing;
      for (const auto& pair : pairs) playing.insert(pair.begin(), pair.end());
      EXPECT_EQ(pairs.size(), entrants / 2);
      EXPECT_EQ(playing.size(), 2 * pairs.size());
    }
  }
}

TEST(RevealSchedule, HasNoEmptyRoundInAnyStages) {
  EXPECT_TRUE(rc::check([] {
    std::vector<contest::Stage> stages(*rc::gen::inRange(1, 4));
    for (auto& stage : stages) {
      stage.format = static_cast<contest::Format>(*rc::gen::inRange(0, 4));
      if (&stage != stages.data()) stage.best = *rc::gen::inRange(0, 10);
    }
    const int house = contest::has_gauntlet(stages) ? *rc::gen::inRange(0, 12) : 0;
    for (const auto& pairs : revealed_rounds(stages, *rc::gen::inRange(0, 30), house))
      RC_ASSERT(!pairs.empty());
  }));
}

}  // namespace
}  // namespace arena::test
