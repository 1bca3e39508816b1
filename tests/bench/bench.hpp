// Times the real program. Each figure stands beside what it is measured against in the same run.
#pragma once

#include <sched.h>

#include <chrono>
#include <filesystem>
#include <string>
#include <vector>

namespace arena::bench {

inline const std::filesystem::path source_dir = ARENA_SOURCE_DIR;
inline const std::filesystem::path build_dir = ARENA_BUILD_DIR;
// Empty at the start of each benchmark. The program runs in it.
inline const std::filesystem::path scratch = build_dir / "bench";

struct Cost {
  double seconds = 0;
  double host_mebibytes = 0;  // the peak of its resident memory
  double all_mebibytes = 0;   // with its workers: the most that a look each second saw
  std::string output;
};

enum class Watch {
  host,
  workers,   // for `all_mebibytes`; it takes time from the program
  terminal,  // so that the program draws its progress bar
};

// Runs the program, and throws unless it prints `expected`.
Cost cost_of(const std::vector<std::string>& arguments, const std::string& expected,
             Watch watch = Watch::host);

template <class Work>
double seconds_for(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double median(std::vector<double> values);

// Keeps this process, and those that it starts, to that many cores while it lives.
class CoreLimit {
 public:
  explicit CoreLimit(int count);
  CoreLimit(const CoreLimit&) = delete;
  CoreLimit& operator=(const CoreLimit&) = delete;
  ~CoreLimit();

  // The machine may have fewer.
  int count() const { return count_; }

 private:
  cpu_set_t before_{};
  int count_ = 0;
};

// What the program is measured against: a round of rps between two random bots, in seconds.
double direct_round();  // they are called through function pointers
double pipe_round();    // each has a process, and gets a message for each move

// Each prints its figures.
void time_match();
void time_class();
void time_solo();
void time_trusted();
void time_check();
void time_sources();
void time_classroom();
void time_server();
void time_ladder();
void time_playouts();
void time_timeouts();
void time_scale();
void time_champion();
void time_thinking();
void time_games();
void time_python();
void time_learners();
void time_searchers();
void time_python_field();
void time_wider_fields();
void time_verify();

}  // namespace arena::bench
