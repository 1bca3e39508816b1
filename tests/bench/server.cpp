// A hackathon on loopback. The visitors ask what the pages ask, as often.
#include <fmt/core.h>

#include <algorithm>
#include <mutex>
#include <thread>

#include "base/error.hpp"
#include "base/file.hpp"
#include "bench/served.hpp"

namespace arena::bench {
namespace {

using namespace std::chrono_literals;
using Steady = std::chrono::steady_clock;

constexpr int team_count = 100;
constexpr int board_count = 200;
constexpr int uploads_a_team = 3;
constexpr auto time_between_uploads = 60s;

class Timings {
 public:
  template <class Work>
  std::string of(Work work) {
    std::string answer;
    const double seconds = seconds_for([&] { answer = work(); });
    const std::scoped_lock lock(mutex_);
    seconds_.push_back(seconds);
    return answer;
  }

  // Gives the 99th percentile.
  double print(const char* label) {
    std::ranges::sort(seconds_);
    const auto at = [&](std::size_t percent) {
      return 1000 * seconds_.at((seconds_.size() - 1) * percent / 100);
    };
    fmt::print("    {:<28} {:>6} times: median {:7.1f} ms, 99% {:7.1f} ms, most {:7.1f} ms\n",
               label, seconds_.size(), at(50), at(99), at(100));
    return at(99);
  }

 private:
  std::mutex mutex_;
  std::vector<double> seconds_;
};

// Every twentieth is a projector, which also fetches replays.
void watch_board(int port, int index, Steady::time_point end, Timings& pages, Timings& replays) {
  std::this_thread::sleep_for(index * 5ms);
  Visitor visitor(port);
  const auto get = [&](const std::string& path) {
    return pages.of([&] { return visitor.get(path); });
  };
  for (const auto* file : {"", "assets/site.js", "assets/base.css", "assets/viewer.js"}) get(file);
  std::string revision;
  std::string board;
  for (int second = 0; Steady::now() < end; ++second) {
    const auto next = Steady::now() + 1s;
    const auto latest = text_after(get("api/contest"), R"("revision":")");
    if (std::exchange(revision, latest) != latest) board = get("view/board?of=ladder");
    const auto spotlight = board.substr(board.find("\"spotlight\""));
    if (const auto bot = text_after(spotlight, R"("bot":")");
        index % 20 == 0 && second % 10 == 9 && !bot.empty()) {
      try {
        replays.of([&] {
          return visitor.get("view/replay?game=1&bot=" + bot +
                             "&against=" + text_after(spotlight, R"("against":")"));
        });
      } catch (const MachineError&) {
        continue;  // one of the two has just been replaced
      }
    }
    std::this_thread::sleep_until(next);
  }
}

bool writes_cpp(int team) { return team % 10 == 9; }

// Each differs, so that none comes from the cache.
std::string version_of(int team, int number) {
  return fmt::format("#define NUMBER {}\n", team + team_count * number) +
         read_file(
             writes_cpp(team) ? scratch / "starter/bot.cpp" : source_dir / "tests/bench/pupil.c",
             10'000);
}

std::string whole_ladder(const Served& server) {
  const auto games =
      fmt::format(R"("games":{},"missing":0)", 20 * team_count * (team_count - 1) / 2);
  Visitor visitor(server.port());
  // For longer than a batch, which may begin only after it has been asked.
  for (int quiet = 0; quiet < 10; std::this_thread::sleep_for(1s))
    quiet = visitor.get("api/contest").find(games) != std::string::npos ? quiet + 1 : 0;
  return text_after(visitor.get("api/ladder"), R"("digest":")");
}

}  // namespace

void time_server() {
  const CoreLimit two(2);
  setenv("XDG_CACHE_HOME", (scratch / "cache").c_str(), 1);
  cost_of({"new", "starter", "--game", "rps", "--lang", "cpp"}, "Wrote");
  Served server("rps");
  const int port = server.port();
  const auto tokens = server.add_teams(team_count);

  fmt::print(
      "  {} teams upload {} sources each, {} s apart, and {} boards are open; on {} cores with the "
      "load\n",
      team_count, uploads_a_team, time_between_uploads.count(), board_count, two.count());
  Timings pages;
  Timings replays;
  Timings receipts;
  Timings verdicts;
  Timings cpp_verdicts;
  const auto start = Steady::now();
  const auto end = start + uploads_a_team * time_between_uploads;
  auto boards =
      crowd_of(board_count, [&](int index) { watch_board(port, index, end, pages, replays); });
  auto team_pages = crowd_of(team_count, [&](int index) {
    std::this_thread::sleep_for(index * 10ms);
    Visitor team(port, tokens[index]);
    for (std::string revision; Steady::now() < end; std::this_thread::sleep_for(1s)) {
      const auto latest =
          text_after(pages.of([&] { return team.get("api/contest"); }), R"("revision":")");
      pages.of([&] { return team.get("api/team"); });
      pages.of([&] { return team.get("view/practice"); });
      if (std::exchange(revision, latest) != latest)
        pages.of([&] { return team.get(fmt::format("view/matches?bot=team{}", index)); });
    }
  });
  const auto upload = [&](int index, int number, Timings& waits) {
    Visitor team(port, tokens[index]);
    waits.of([&] {
      receipts.of([&] {
        return team.upload(writes_cpp(index) ? "bot.cpp" : "bot.c", version_of(index, number));
      });
      await_good_verdict(team, number);
      return "";
    });
  };
  auto uploaders = crowd_of(team_count, [&](int index) {
    for (int number = 1; number <= uploads_a_team; ++number) {
      std::this_thread::sleep_until(start + (number - 1) * time_between_uploads +
                                    index * std::chrono::milliseconds(time_between_uploads) /
                                        team_count);
      upload(index, number, writes_cpp(index) ? cpp_verdicts : verdicts);
    }
  });
  for (auto* crowd : {&boards, &team_pages, &uploaders}) {
    for (auto& one : *crowd) one.get();
  }
  const double busy = pages.print("pages");
  replays.print("replays");
  verdicts.print("upload to verdict, C");
  cpp_verdicts.print("upload to verdict, C++");

  fmt::print("  then all upload in one moment, with the boards open\n");
  Timings rush_pages;
  Timings rush_verdicts;
  boards = crowd_of(board_count, [&, until = Steady::now() + 20s](int index) {
    watch_board(port, index, until, rush_pages, replays);
  });
  for (auto& one :
       crowd_of(team_count, [&](int index) { upload(index, uploads_a_team + 1, rush_verdicts); }))
    one.get();
  for (auto& one : boards) one.get();
  rush_pages.print("pages");
  rush_verdicts.print("upload to verdict");
  receipts.print("upload to receipt, of both");

  fmt::print("  then the boards alone\n");
  const auto digest = whole_ladder(server);
  Timings idle_pages;
  for (auto& one : crowd_of(board_count, [&, until = Steady::now() + 10s](int index) {
         watch_board(port, index, until, idle_pages, replays);
       }))
    one.get();
  fmt::print("    the busy 99% is {:.1f}x this\n", busy / idle_pages.print("pages"));

  server.kill_it();
  std::optional<Served> again;
  const double restart = seconds_for([&] { again.emplace("rps"); });
  if (text_after(again.value().admin().get("api/ladder"), R"("digest":")") != digest)
    throw MachineError("games were lost");
  for (int index = 0; index < team_count; ++index) {
    Visitor team(again.value().port(), tokens[index]);
    for (int number = 1; number <= uploads_a_team + 1; ++number) {
      if (team.get(fmt::format("api/upload/files?number={}", number))
              .find(version_of(index, number)) == std::string::npos)
        throw MachineError("an upload was lost");
    }
  }
  fmt::print("  after SIGKILL it serves again in {:.1f} s, with every upload and the same digest\n",
             restart);
}

}  // namespace arena::bench
