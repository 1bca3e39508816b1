// Part of <arena/kit/practice.hpp>: plays a game in a new run of this program, where the bot's
// global variables start afresh.
#ifndef ARENA_KIT_PROCESS_HPP
#define ARENA_KIT_PROCESS_HPP

#include <arena/kit/play.hpp>
#include <cstdlib>

#if defined(_WIN32)
#include <process.h>
extern "C" __declspec(dllimport) void __stdcall Sleep(unsigned long milliseconds);
#else
#include <sys/time.h>
#include <unistd.h>

#include <csignal>
#endif

namespace arena::kit::detail {

// Tells the new run which game to play.
inline constexpr const char* game_variable = "ARENA_PRACTICE_GAME";
// Comes before the outcome, and after all that the bot has printed.
inline constexpr std::string_view outcome_mark = "\n@arena-outcome ";

inline void print_outcome(const Played& played) {
  std::printf("%s%d %lld %s", outcome_mark.data(), static_cast<int>(played.result),
              static_cast<long long>(played.my_score), played.forfeit.c_str());
  std::fflush(stdout);
}

inline std::string shell_word(const std::string& word) {
#if defined(_WIN32)
  return '"' + word + '"';
#else
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
  return quoted + "'";
#endif
}

// Returns all that the command prints.
inline std::string output_of(const std::string& command, const std::string& game) {
  std::fflush(stdout);
#if defined(_WIN32)
  _putenv_s(game_variable, game.c_str());
  std::FILE* pipe = _popen(shell_word(command).c_str(), "r");
  _putenv_s(game_variable, "");
#else
  std::FILE* pipe =
      popen((game_variable + ("=" + shell_word(game)) + " exec " + command).c_str(), "r");
#endif
  if (pipe == nullptr) throw std::logic_error("it cannot start itself for the next game.");
  std::string output;
  char piece[4096];
  while (const auto size = std::fread(piece, 1, sizeof piece, pipe)) output.append(piece, size);
#if defined(_WIN32)
  _pclose(pipe);
#else
  pclose(pipe);
#endif
  return output;
}

// The result has only the bot's result, its score and its forfeit.
inline Played play_in_new_run(const Texts& command_line, const std::string& game) {
  std::string command;
  for (const auto& word : command_line) command += shell_word(word) + " ";
  const auto output = output_of(command, game);
  const auto mark = output.rfind(outcome_mark);
  std::fwrite(output.data(), 1, std::min(mark, output.size()), stdout);
  Played played;
  played.result = ARENA_LOSS;
  played.forfeit = "The bot crashed, or ended the program.";
  if (mark == std::string::npos) return played;
  char* rest = nullptr;
  played.result =
      static_cast<std::int32_t>(std::strtol(&output[mark + outcome_mark.size()], &rest, 10));
  played.my_score = std::strtoll(rest, &rest, 10);
  played.forfeit = *rest != 0 ? rest + 1 : "";
  return played;
}

// Ends the program if a move takes so long that it will hardly end by itself.
class Watchdog {
 public:
  // `last_words` go to standard output.
  static void start(Microseconds patience, std::string last_words) {
    patience_ = patience.count();
    last_words_ = std::move(last_words);
#if defined(_WIN32)
    _beginthread(
        [](void* /*unused*/) {
          for (;; Sleep(100)) look();
        },
        0, nullptr);
#else
    struct sigaction action {};
    action.sa_handler = [](int /*signal*/) { look(); };
    action.sa_flags = SA_RESTART;
    sigaction(SIGVTALRM, &action, nullptr);
    const itimerval each_tenth{{0, 100'000}, {0, 100'000}};
    setitimer(ITIMER_VIRTUAL, &each_tenth, nullptr);
#endif
  }

 private:
  static void look() {
    const std::int64_t started = Timer::call_started;
    if (started < 0 || time_used().count() - started < patience_ || time_counts_breakpoints())
      return;
#if defined(_WIN32)
    std::fputs(last_words_.c_str(), stdout);
    std::fflush(stdout);
#else
    if (write(STDOUT_FILENO, last_words_.data(), last_words_.size()) < 0) std::_Exit(2);
#endif
    std::_Exit(1);
  }

  static inline std::int64_t patience_ = 0;
  static inline std::string last_words_;
};

}  // namespace arena::kit::detail

#endif
