#include <fmt/core.h>

#include <fstream>

#include "base/file.hpp"
#include "bench/bench.hpp"
#include "support/packing.hpp"

namespace arena::bench {
namespace {

constexpr int class_size = 120;

// Every other one is in C++, and zipped. Each differs, so that none comes from the cache.
test::Packed submission_of(int student, int version) {
  const auto prefix = fmt::format("student_{}_{}_", 1000 + student, 5000 + version);
  const int number = student + class_size * version;
  if (student % 2 == 0) {
    return {prefix + "bot.c", fmt::format("#define NUMBER {}\n", number) +
                                  read_file(source_dir / "tests/bench/pupil.c", 10'000)};
  }
  const auto source = read_file(scratch / "starter/bot.cpp", 10'000) +
                      fmt::format("int student_number = {};\n", number);
  return {prefix + "bot.zip", test::packed(".zip", {{"bot/bot.cpp", source}})};
}

void download(int version_of_second) {
  std::vector<test::Packed> members;
  std::ofstream roster(scratch / "roster.csv");
  roster << "Student,ID,Bot\n";
  for (int student = 0; student < class_size; ++student) {
    members.push_back(submission_of(student, student == 1 ? version_of_second : 0));
    roster << "Made up," << 1000 + student << ",\n";
  }
  std::ofstream(scratch / "class.zip") << test::packed(".zip", members);
}

double seconds_to_marks(const char* label, const char* format, const std::string& change) {
  const std::array seconds = {
      cost_of({"intake", "class.zip", "--into", "class/entries", "--roster", "roster.csv"}, change)
          .seconds,
      cost_of({"run", "--format", format, "--out", "class/class.db"}, "played now").seconds,
      cost_of({"grade", "class/class.db", "--roster", "roster.csv", "--out", "class/marks.csv"},
              "120 of 120 students")
          .seconds};
  const double all = seconds[0] + seconds[1] + seconds[2];
  fmt::print("    {:<16} {:.1f} s: intake {:.2f}, run {:.2f}, grade {:.2f}\n", label, all,
             seconds[0], seconds[1], seconds[2]);
  return all;
}

// There is one core. An autograder's set-up has marked `random`, which fills the cache with what
// all submissions share.
void time_one_submission() {
  const CoreLimit one(1);
  const auto empty_cache = [] { std::filesystem::remove_all(scratch / "class/cache"); };
  for (const std::string game : {"rps", "connect4"}) {
    cost_of({"new", game, "--contest", "--game", game}, "Wrote");
    for (const std::string language : {"c", "cpp", "python"}) {
      const auto bot = fmt::format("{}-{}/", game, language);
      cost_of({"new", bot, "--game", game, "--lang", language}, "Wrote");
      const auto seconds_to_mark = [&](const std::string& submission) {
        return cost_of({"mark", submission, "--config", game}, "Mark: ").seconds;
      };
      empty_cache();
      const double check = cost_of({"check", bot, "--game", game}, ": ok").seconds;
      empty_cache();
      const double first = seconds_to_mark(bot);
      empty_cache();
      seconds_to_mark((build_dir / "lib/arena/bots/random.so").string());
      const double later = seconds_to_mark(bot);
      fmt::print(
          "  one submission, {:<16} {:.1f} s, {:.1f}x its check; {:.1f} s with an empty cache\n",
          bot, later, later / check, first);
    }
  }
}

}  // namespace

// From a Canvas archive to marks, with an empty cache, and then again after one resubmission.
void time_classroom() {
  const CoreLimit two(2);
  setenv("XDG_CACHE_HOME", (scratch / "class/cache").c_str(), 1);
  cost_of({"new", "starter", "--game", "rps", "--lang", "cpp"}, "Wrote");
  std::ofstream(scratch / "arena.toml")
      << "[game]\nname = 'rps'\n[bots]\nfolder = 'class/entries'\n"
         "house = ['random', 'fixed', 'beat-last', 'frequency', 'markov']\n";
  for (const char* format : {"gauntlet", "round-robin"}) {
    std::filesystem::remove_all(scratch / "class");
    fmt::print("  {} sources, {}, on {} cores\n", class_size, format, two.count());
    download(0);
    const double whole = seconds_to_marks("all", format, "120 added");
    download(1);
    fmt::print("    which is {:.3f}x all\n",
               seconds_to_marks("one resubmission", format, "1 changed") / whole);
  }
  time_one_submission();
}

}  // namespace arena::bench
