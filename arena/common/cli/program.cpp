#include "common/cli/program.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <atomic>
#include <csignal>

#include "base/error.hpp"
#include "base/jobs.hpp"
#include "base/signal_stack.hpp"
#include "common/cli/command_line.hpp"
#include "engine/jail/undecided.hpp"

namespace arena::cli {
namespace {

// If a standard stream is closed, the next file that we open would get its number, and our output.
void fill_closed_standard_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDWR);
  }
}

bool command_finished = false;
bool runs_bots = false;

void report_crash() {
  // Several jobs can crash at once. The first one prints the report and ends the process.
  static std::atomic_flag is_reported;
  while (is_reported.test_and_set()) pause();
  write_all(
      STDERR_FILENO,
      runs_bots
          ? "\narena: error: a bot has most likely crashed or exited, and with --trusted that ends "
            "the arena.\n  Run the same command without --trusted to see which bot, and where.\n  "
            "If that shows no fault, look at the destructors of global variables, which only "
            "--trusted runs.\n"
          : "\narena: error: the game plugin, or the arena itself, has crashed. No bot is to "
            "blame.\n  To find out where, run the same command in a debugger.\n");
  _exit(static_cast<int>(ExitStatus::machine_fault));
}

// A game's code runs in this process, and may crash or call exit().
void report_own_crashes() {
  struct sigaction action {};
  action.sa_handler = [](int /*signal*/) { report_crash(); };
  action.sa_flags = SA_ONSTACK;
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT}) {
    sigaction(signal, &action, nullptr);
  }
  // Each call of exit() uses up one handler, and a thread that found none would end with success.
  for (int thread = 0; thread <= max_jobs; ++thread) {
    std::atexit([] {
      if (!command_finished) report_crash();
    });
  }
}

void set_up_signals() {
  // Past a limit on file size, a write should fail as it does on a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  // A reader may stop early, as `head` does. The results file must still be closed properly.
  std::signal(SIGPIPE, SIG_IGN);
  // If our parent left this signal ignored, we could not wait for child processes.
  std::signal(SIGCHLD, SIG_DFL);
}

ExitStatus run_command(Context& context, int count, const char* const* words) {
  auto& console = context.console;
  try {
    CommandLine line(context);
    const auto* command = line.parse(count, words);
    if (command == nullptr) return ExitStatus::done;
    if (command->reports_crashes()) report_own_crashes();
    return command->run(context);
  } catch (const Console::ReaderGone&) {
    return ExitStatus::done;
  } catch (const InputError& error) {
    console.print_diagnostic("error", error.what());
    return ExitStatus::bad_input;
  } catch (const jail::Undecided& error) {
    console.print_diagnostic(
        "error",
        fmt::format("{}\nClose other programs, or wait until they end. Then run the same command "
                    "again. A contest, or a match with --out, goes on where it stopped.",
                    error.what()));
    return ExitStatus::machine_fault;
  } catch (const std::exception& error) {
    console.print_diagnostic("error", error.what());
    return ExitStatus::machine_fault;
  }
}

}  // namespace

int run_program(std::span<const Feature> features, int count, const char* const* words) {
  fill_closed_standard_streams();
  const SignalStack stack;
  set_up_signals();
  Context context{features, {words, words + count}};
  const auto status = run_command(context, count, words);
  command_finished = true;
  return static_cast<int>(status);
}

void blame_bots_for_crashes() { runs_bots = true; }

}  // namespace arena::cli
