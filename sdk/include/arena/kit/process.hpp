// Part of <arena/kit/practice.hpp>: plays a game in a process of its own. There the bot's global
// variables start afresh, and a crash or an endless loop loses only that game.
#ifndef ARENA_KIT_PROCESS_HPP
#define ARENA_KIT_PROCESS_HPP

#include <arena/kit/play.hpp>
#include <cstdlib>
#include <optional>

#if defined(_WIN32)
#include <process.h>
// <windows.h> would define hundreds of macros in the bot author's program.
extern "C" __declspec(dllimport) int __stdcall IsDebuggerPresent();
extern "C" __declspec(dllimport) void __stdcall Sleep(unsigned long milliseconds);
#else
#include <signal.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>
#endif
#if defined(__APPLE__)
#include <sys/sysctl.h>
#endif

namespace arena::kit::detail {

inline std::string all_of_file(std::FILE* file) {
  std::string text;
  char piece[4096];
  while (const auto size = std::fread(piece, 1, sizeof piece, file)) text.append(piece, size);
  return text;
}

inline bool is_in_a_debugger() {
#if defined(_WIN32)
  return IsDebuggerPresent() != 0;
#elif defined(__APPLE__)
  int question[] = {CTL_KERN, KERN_PROC, KERN_PROC_PID, getpid()};
  kinfo_proc process{};
  std::size_t size = sizeof process;
  return sysctl(question, 4, &process, &size, nullptr, 0) == 0 &&
         (process.kp_proc.p_flag & P_TRACED) != 0;
#else
  std::FILE* file = std::fopen("/proc/self/status", "r");
  if (file == nullptr) return false;
  const auto status = all_of_file(file);
  std::fclose(file);
  const auto line = status.find("TracerPid:\t");
  return line != std::string::npos && status[line + 11] != '0';
#endif
}

class GameProcess {
 public:
  // Returns only the bot's result, its score and its forfeit.
  static Played play(const Setup& setup, const Opponent& opponent, const Texts& command_line) {
    std::fflush(stdout);
    const auto output = output_of_child(setup, opponent, command_line);
    if (!output) return {};
    const auto mark = output->rfind(outcome_mark);
    std::fwrite(output->data(), 1, std::min(mark, output->size()), stdout);
    Played played;
    played.result = ARENA_LOSS;
    played.forfeit = "The bot crashed, or ended the program.";
    if (mark == std::string::npos) return played;
    const char* outcome = output->c_str() + mark + std::strlen(outcome_mark);
    if (*outcome == '!') throw std::invalid_argument(outcome + 1);
    char* rest = nullptr;
    played.result = static_cast<std::int32_t>(std::strtol(outcome, &rest, 10));
    played.my_score = std::strtoll(rest, &rest, 10);
    played.forfeit = *rest != 0 ? rest + 1 : "";
    return played;
  }

 private:
  // The child prints its outcome after this mark, and after all that the bot has printed.
  static constexpr const char* outcome_mark = "\n@arena-outcome ";

  [[noreturn]] static void play_as_child(const Setup& setup, const Opponent& opponent) {
    patience_ = 2 * std::max(Timer(setup).first_move_limit(), setup.move_time).count();
    start_watching();
    try {
      const auto played = kit::play(setup, opponent);
      std::printf("%s%d %lld %s", outcome_mark, static_cast<int>(played.result),
                  static_cast<long long>(played.my_score), played.forfeit.c_str());
    } catch (const std::logic_error& error) {
      std::printf("%s!%s", outcome_mark, error.what());
    }
    std::fflush(nullptr);
    std::_Exit(0);
  }

  // Ends the process if a call into the bot takes so long that it will hardly end by itself.
  static void look_at_the_time() {
    const std::int64_t started = Timer::call_started;
    if (started < 0 || time_used().count() - started < patience_) return;
    for (const char* text :
         {outcome_mark,
          "-1 0 The bot was stopped far past its time limit. Look for an endless loop."})
      write_now(text);
    std::_Exit(0);
  }

#if defined(_WIN32)
  static void write_now(const char* text) {
    std::fputs(text, stdout);
    std::fflush(stdout);
  }

  static void start_watching() {
    _beginthread(
        [](void* /*unused*/) {
          for (;; Sleep(100)) look_at_the_time();
        },
        0, nullptr);
  }

  // Windows cannot copy a process. So the program is started again, and skips all games but this
  // one: for those, this returns nothing.
  static std::optional<std::string> output_of_child(const Setup& setup, const Opponent& opponent,
                                                    const Texts& command_line) {
    static long long games = 0;
    const auto number = std::to_string(++games);
    static const char* const wanted = std::getenv("ARENA_PRACTICE_GAME");
    if (wanted != nullptr) {
      if (number != wanted) return std::nullopt;
      std::fputs(start_mark, stdout);
      play_as_child(setup, opponent);
    }
    std::string command;
    for (const auto& word : command_line) command += '"' + word + "\" ";
    _putenv_s("ARENA_PRACTICE_GAME", number.c_str());
    std::FILE* pipe = _popen(('"' + command + '"').c_str(), "r");
    if (pipe == nullptr) throw std::logic_error("it cannot start a process for the next game.");
    const auto output = all_of_file(pipe);
    _pclose(pipe);
    const auto start = output.find(start_mark);
    if (start == std::string::npos)
      throw std::logic_error("it cannot start itself for the next game.");
    return output.substr(start + std::strlen(start_mark));
  }

  static constexpr const char* start_mark = "@arena-game\n";
#else
  static void write_now(const char* text) {
    if (write(STDOUT_FILENO, text, std::strlen(text)) < 0) std::_Exit(1);
  }

  static void start_watching() {
    struct sigaction action {};
    action.sa_handler = [](int /*signal*/) { look_at_the_time(); };
    action.sa_flags = SA_RESTART;
    sigaction(SIGVTALRM, &action, nullptr);
    const itimerval each_tenth{{0, 100'000}, {0, 100'000}};
    setitimer(ITIMER_VIRTUAL, &each_tenth, nullptr);
  }

  static std::optional<std::string> output_of_child(const Setup& setup, const Opponent& opponent,
                                                    const Texts& /*command_line*/) {
    int ends[2];
    const pid_t child = pipe(ends) == 0 ? fork() : -1;
    if (child < 0) throw std::logic_error("it cannot start a process for the next game.");
    if (child == 0) {
      dup2(ends[1], STDOUT_FILENO);
      close(ends[0]);
      play_as_child(setup, opponent);
    }
    close(ends[1]);
    std::FILE* file = fdopen(ends[0], "r");
    auto output = all_of_file(file);
    std::fclose(file);
    waitpid(child, nullptr, 0);
    return output;
  }
#endif

  static inline std::int64_t patience_ = 0;  // in microseconds
};

}  // namespace arena::kit::detail

#endif
