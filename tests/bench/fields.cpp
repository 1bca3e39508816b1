// Fields like those of real courses. Each is set against the time that its bots need themselves.
#include <fmt/core.h>

#include <cstdlib>
#include <fstream>
#include <nlohmann/json.hpp>

#include "base/file.hpp"
#include "base/quantity.hpp"
#include "base/words.hpp"
#include "bench/bench.hpp"
#include "bench/own_time.hpp"
#include "support/process.hpp"

namespace arena::bench {
namespace {

using Words = std::vector<std::string>;

const std::filesystem::path bots_dir = source_dir / "tests/bench/bots";

std::string output_of(const Words& command) {
  const auto finished = test::run({command});
  if (finished.status != 0) throw std::runtime_error(finished.err);
  return finished.out;
}

void build(const std::string& source, const std::string& name, Words flags) {
  flags.insert(flags.begin(), {"cc", "-O2", "-shared", "-fPIC", "-I", source_dir / "sdk/include",
                               bots_dir / source, "-o", scratch / "field" / (name + ".so")});
  output_of(flags);
}

void begin_field() {
  std::filesystem::remove_all(scratch / "field");
  std::filesystem::create_directory(scratch / "field");
}

// Each repeat times the arena and then the bots alone, because a machine's speed drifts.
template <class OwnSeconds>
void time_field(const std::string& title, Words flags, int repeats, OwnSeconds own_seconds) {
  const CoreLimit one(1);
  const auto file = scratch / "field.db";
  flags.insert(flags.begin(), {"run", "--bots", "field", "--out", file, "--seed", "1", "--json"});
  auto dry = flags;
  dry.emplace_back("--dry-run");
  std::vector<double> own, checks, whole, of_play, of_whole, estimates, verifying;
  while (repeats-- > 0) {
    std::filesystem::remove(file);
    const auto preview = nlohmann::json::parse(cost_of(dry, "\"rejected\": []").output);
    checks.push_back(preview["seconds_of_checks"]);
    whole.push_back(cost_of(flags, "\"timeouts\": 0").seconds);
    own.push_back(own_seconds(file));
    const double play = whole.back() - checks.back();
    of_play.push_back(play / own.back());
    of_whole.push_back(whole.back() / own.back());
    estimates.push_back(preview["seconds"].get<double>() / whole.back());
    verifying.push_back(cost_of({"verify", file}, "Verified").seconds / play);
  }
  fmt::print(
      "{}\n  {:.1f} s, of which {:.1f} s of checks; the bots' own time is {:.1f} s\n"
      "  playing: {:.2f} x their own time; with the checks: {:.2f} x\n"
      "  the estimate: {:.2f} x the true time; verify: {:.2f} x the playing\n",
      title, median(whole), median(checks), median(own), median(of_play), median(of_whole),
      median(estimates), median(verifying));
  std::fflush(stdout);
}

double own_seconds_of_libraries(const std::filesystem::path& file) {
  return own_time_in(file).seconds;
}

}  // namespace

void time_learners() {
  begin_field();
  for (int number = 0; number < 40; ++number) {
    build("learner.c", std::to_string(number),
          {fmt::format("-DKIND={}", number % 5), fmt::format("-DSIZE={}", 1 + number / 5)});
  }
  time_field("40 learners at rps, 4 games a pair", {"--game", "rps", "--games", "4"}, 3,
             own_seconds_of_libraries);
}

void time_searchers() {
  begin_field();
  for (int number = 0; number < 30; ++number) {
    const bool is_timed = number % 3 == 0;
    build("table_searcher.c", std::to_string(number),
          {fmt::format("-DMEBIBYTES={}", 8 << number % 4), fmt::format("-DBIAS={}", number / 4),
           is_timed ? "-UDEPTH" : fmt::format("-DDEPTH={}", 6 + number % 4)});
  }
  time_field(
      "30 searchers at connect4 with tables of 8 to 64 MiB, 10 of them timed, 2 games a pair",
      {"--game", "connect4:opening=2", "--games", "2", "--move-time", "30ms"}, 1,
      own_seconds_of_libraries);
}

void time_python_field() {
  begin_field();
  for (int number = 0; number < 24; ++number) {
    // Each seventh imports a module that rules out sharing a worker.
    std::ofstream(scratch / "field" / fmt::format("{}.py", number))
        << read_file(bots_dir / "learner.py", mebibyte)
        << fmt::format("KIND = {}\nSIZE = {}\n{}", number % 3, 1 + number / 3,
                       number % 7 == 0 ? "import os\n" : "");
  }
  time_field(
      "24 learners in Python at rps, 4 of them solo, 4 games a pair",
      {"--game", "rps", "--games", "4"}, 3, [](const auto& /*file*/) {
        return std::stod(output_of(
            {std::getenv("PYTHON"), source_dir / "tests/bench/direct.py", scratch / "field", "4"}));
      });
}

void time_wider_fields() {
  struct Case {
    std::string game;
    const char* settings;
    int games;
    int copies = 1;
  };
  for (const auto& [game, settings, games, copies] : {Case{"othello", ":opening=4", 100},
                                                      {"cycles", "", 100},
                                                      {"cycles", ":seats=4", 20, 2},
                                                      {"poker", "", 100},
                                                      {"poker", ":seats=6", 300, 2},
                                                      {"harvest", "", 200},
                                                      {"harvest", ":seats=4", 20, 2}}) {
    begin_field();
    // With fewer entrants than seats, a bot would meet itself, and so have to play solo.
    for (const char* level : {"novice", "regular", "expert"}) {
      for (int copy = 0; copy < copies; ++copy) {
        std::filesystem::copy(build_dir / fmt::format("lib/arena/bots/{}-{}.so", game, level),
                              scratch / fmt::format("field/{}{}.so", level, copy));
      }
    }
    time_field(fmt::format("{}{}, with {} house bots", game, settings, 3 * copies),
               {"--game", game + settings, "--games", std::to_string(games)}, 1,
               own_seconds_of_libraries);
  }
}

void time_verify() {
  begin_field();
  for (int number = 0; number < 25; ++number) {
    std::filesystem::copy(build_dir / "lib/arena/bots/random.so",
                          scratch / "field" / fmt::format("{}.so", number));
  }
  time_field("30,000 games of connect4 among 25 random bots",
             {"--game", "connect4", "--games", "100"}, 5, own_seconds_of_libraries);
}

}  // namespace arena::bench
