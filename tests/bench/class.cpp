#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/words.hpp"
#include "bench/comparison.hpp"
#include "support/process.hpp"

namespace arena::bench {
namespace {

constexpr int pupils = 120;
constexpr std::int64_t class_games = pupils * (pupils - 1) / 2 * 20;
constexpr double class_rounds = class_games * 1000.0;

class ClassContest {
 public:
  explicit ClassContest(bool half_use_globals) {
    std::filesystem::create_directories(folder_);
    for (int number = 0; number < pupils; ++number) {
      const auto built = test::run(
          {{"cc", "-O2", "-shared", "-fPIC", "-I", source_dir / "sdk/include",
            fmt::format("-DNUMBER={}", number),
            half_use_globals && number % 2 == 1 ? "-DGLOBALS" : "-UGLOBALS",
            source_dir / "tests/bench/pupil.c", "-o", folder_ / fmt::format("{}.so", number)}});
      if (built.status != 0) throw std::runtime_error(built.err);
    }
  }

  double admission_seconds(int jobs) const {
    const auto preview = run(jobs, {"--dry-run", "--json"}, std::to_string(class_games)).output;
    return nlohmann::json::parse(preview)["seconds_of_checks"];
  }
  double whole_seconds(int jobs) const {
    return run(jobs, {}, grouped(class_games) + " played now").seconds;
  }
  double bytes() const { return static_cast<double>(std::filesystem::file_size(file_)); }

 private:
  Cost run(int jobs, std::vector<std::string> flags, const std::string& expected) const {
    std::filesystem::remove(file_);
    flags.insert(flags.begin(), {"run", "--bots", folder_, "--game", "rps", "--games", "20",
                                 "--out", file_, "--jobs", std::to_string(jobs)});
    return cost_of(flags, expected);
  }

  std::filesystem::path folder_ = scratch / "class";
  std::filesystem::path file_ = scratch / "class.db";
};

}  // namespace

void time_class() {
  for (const bool half_use_globals : {false, true}) {
    const ClassContest contest(half_use_globals);
    Comparison comparison(class_rounds);
    std::vector<double> admissions;
    std::vector<double> gains;
    for (int repeat = 0; repeat < 3; ++repeat) {
      double play = 0;
      {
        const CoreLimit one(1);
        admissions.push_back(contest.admission_seconds(1));
      }
      comparison.repeat(1, [&] { return play = contest.whole_seconds(1) - admissions.back(); });
      if (const CoreLimit two(2); two.count() == 2) {
        const double admission = contest.admission_seconds(2);
        gains.push_back(play / (contest.whole_seconds(2) - admission));
      }
    }
    comparison.print(std::string("120 plugins, 20 games a pair") +
                     (half_use_globals ? ", half of them with globals and rand()" : ""));
    fmt::print("  {:.2f} s of admission besides; {:.2f} bytes a round on disk\n",
               median(admissions), contest.bytes() / class_rounds);
    if (!gains.empty()) fmt::print("  2 jobs play {:.2f} x as fast as 1\n", median(gains));
    std::fflush(stdout);
  }
}

}  // namespace arena::bench
