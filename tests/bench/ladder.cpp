// A ladder of bots that use all their time, which can never play all its games.
#include <algorithm>

#include "base/file.hpp"
#include "bench/served.hpp"

namespace arena::bench {
namespace {

constexpr int slow_teams = 100;
constexpr int late_uploads = 4;
constexpr auto time_for_place = std::chrono::minutes(2);

// The more it blunders, the weaker it is. So team 0 should be the best, and team 99 the worst.
std::string searcher_like(int team, int version) {
  return fmt::format("#define BLUNDERS {}\n#define VERSION {}\n", team * 6 / 10,
                     team + slow_teams * version) +
         read_file(source_dir / "tests/bench/bots/searcher.cpp", 10'000);
}

struct LadderPlace {
  int games = 0;
  std::string text;
};

LadderPlace place_of(Visitor& team) {
  const auto answer = team.get("api/team");
  const auto place = answer.substr(answer.find("\"place\""));
  if (place.starts_with("\"place\":null")) return {};
  const auto number = [&](const char* name) {
    return std::stoi(text_after(place, fmt::format("\"{}\":", name)));
  };
  const int games = number("wins") + number("draws") + number("losses");
  return {games, fmt::format("rank {} ({} to {}) from {} games", number("rank"),
                             number("best_rank"), number("worst_rank"), games)};
}

void await_place(Visitor& team) {
  while (place_of(team).games == 0) std::this_thread::sleep_for(std::chrono::milliseconds(250));
}

}  // namespace

void time_ladder() {
  const CoreLimit two(2);
  setenv("XDG_CACHE_HOME", (scratch / "cache").c_str(), 1);
  const Served server("connect4");
  const auto tokens = server.add_teams(slow_teams);
  fmt::print("  {} teams upload a search of 90 ms a move, all at once; on {} cores\n", slow_teams,
             two.count());
  std::vector<double> verdicts(slow_teams);
  std::vector<double> places(slow_teams);
  for (auto& one : crowd_of(slow_teams, [&](int index) {
         Visitor team(server.port(), tokens[index]);
         verdicts[index] = seconds_for([&] {
           team.upload("bot.cpp", searcher_like(index, 0));
           await_good_verdict(team, 1);
         });
         places[index] = verdicts[index] + seconds_for([&] { await_place(team); });
       }))
    one.get();
  fmt::print("    all have a verdict after {:.0f} s, and a place after {:.0f} s\n",
             std::ranges::max(verdicts), std::ranges::max(places));

  fmt::print("  then one team a minute uploads again, while another compares two uploads\n");
  Visitor(server.port(), tokens[1]).post("view/practice/compare", R"({"upload":1,"other":1})");
  for (auto& one : crowd_of(late_uploads, [&](int turn) {
         std::this_thread::sleep_for(turn * std::chrono::minutes(1));
         const int index = turn * (slow_teams - 1) / (late_uploads - 1);
         Visitor team(server.port(), tokens[index]);
         const auto end = std::chrono::steady_clock::now() + time_for_place;
         const double verdict = seconds_for([&] {
           team.upload("bot.cpp", searcher_like(index, 1));
           await_good_verdict(team, 2);
         });
         const double place = verdict + seconds_for([&] { await_place(team); });
         // The server closes a connection that is idle for so long.
         std::this_thread::sleep_until(end);
         Visitor again(server.port(), tokens[index]);
         fmt::print(
             "    a bot of about rank {:>3}: verdict {:4.1f} s, place {:4.1f} s; at 120 s, {}\n",
             index + 1, verdict, place, place_of(again).text);
       }))
    one.get();
}

}  // namespace arena::bench
