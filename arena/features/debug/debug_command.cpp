// `arena debug` retraces a record with no jail, where a debugger can follow.
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "common/cli/options.hpp"
#include "engine/admission/admission.hpp"
#include "engine/admission/game_folder.hpp"
#include "engine/jail/process_status.hpp"
#include "engine/jail/trusted/bot_thread.hpp"
#include "engine/jail/trusted/player.hpp"
#include "engine/jail/trusted/unpacked_data.hpp"
#include "engine/plugin/unjailed_files.hpp"
#include "features/debug/debug_result.hpp"
#include "features/debug/debugged_library.hpp"
#include "features/debug/feature.hpp"
#include "features/debug/memory_cap.hpp"
#include "features/debug/python_retrace.hpp"
#include "features/debug/record_reading.hpp"
#include "features/debug/record_rules.hpp"
#include "features/debug/recorded_settings.hpp"
#include "features/debug/sanitizers.hpp"

namespace arena::debug {
namespace {

constexpr const char* debug_examples = R"(Examples:
  arena debug my_bot.c lost.txt
  arena debug my_bot.c lost.txt --sanitize
  gdb -ex run --args arena debug my_bot.c lost.txt --stop last
  valgrind arena debug my_bot.c lost.txt
  arena debug my_bot.py lost.txt --stop last      stops in pdb

The bot runs with no jail, so debug only one that you trust. A record comes from
`arena export RESULTS record BOT`, or from `arena check BOT --save-record FILE`.)";

struct DebugOptions {
  std::vector<std::string> operands;
  std::optional<std::string> stop;
  bool sanitize = false;
  std::optional<std::string> game;
  cli::PlanOptions plan;
};

bool is_in_a_debugger() {
  const auto tracer = jail::status_field(getpid(), "TracerPid:");
  return !tracer.empty() && tracer != "0";
}

std::string gdb_command(const cli::Context& context) {
  std::string command = "gdb -ex run --args";
  for (const auto& word : context.words) command += " " + shell_word(word);
  return printable(command);
}

// Returns 0 if the user did not ask for a stop.
std::int64_t move_to_stop_at(const DebugOptions& options, const sim::Transcript& transcript) {
  if (!options.stop) return 0;
  const auto last = transcript.moves_asked();
  if (last == 0) {
    throw InputError("--stop", "the record has no move. Set a breakpoint in the debugger instead.");
  }
  if (lower_case(*options.stop) == "last") return last;
  return at_origin("--stop (a move's number, or `last`)",
                   [&] { return parse_count(*options.stop, 1, last); });
}

// A debugger stops even at a signal that is ignored. Without a debugger, nothing happens.
[[gnu::noinline]] void stop_before_move(std::int64_t move, cli::Context& context) {
  if (is_in_a_debugger()) {
    context.console.print_note(fmt::format(
        "Stopped before move {}. Set a breakpoint in the bot, and continue.", grouped(move)));
  } else {
    context.console.warn({fmt::format("--stop needs a debugger: {}", gdb_command(context))});
  }
  const auto handler = std::signal(SIGTRAP, SIG_IGN);
  std::raise(SIGTRAP);
  std::signal(SIGTRAP, handler);
}

// A debug build is slower than the contest's, so this is used only if the record has a timeout.
std::optional<sim::Fault> repeated_timeout(const Timing& timing, const contest::Limits& limits) {
  const auto timeout = [](Duration used, Duration limit, const std::string& what) {
    return sim::Fault{sim::Verdict::timeout,
                      fmt::format("It used {} of CPU time for {}, and the limit is {}.",
                                  measured_text(used), what, duration_text(limit))};
  };
  if (timing.first_move > limits.first_move_time())
    return timeout(timing.first_move, limits.first_move_time(), "its creation and first move");
  if (timing.slowest_move > limits.move_time) {
    return timeout(timing.slowest_move, limits.move_time, "move " + grouped(timing.slowest_number));
  }
  if (timing.game > limits.game_time) return timeout(timing.game, limits.game_time, "the game");
  return std::nullopt;
}

// Runs on the bot's thread, and throws Refusal. The bot stays loaded afterwards, so that a leak
// checker can name its functions.
RetracedSeat load_and_retrace(const store::SeatRecord& record, const plugin::Rules& rules,
                              const admission::Entry& entry, const std::filesystem::path& library,
                              plugin::Language language, std::int64_t stop, cli::Context& context) {
  const auto advice =
      is_in_a_debugger() ? "" : fmt::format("To look around: {}\n", gdb_command(context));
  const bool is_checked = is_memory_checked();
  std::optional<MemoryCap> cap;
  if (!is_checked) cap.emplace(record.limits.memory);
  CrashReport crash_report(advice);
  crash_report.set_moment("while loading");
  // Without volatile, the optimiser would drop the pointer, and a leak checker would report it.
  static const plugin::Bot* volatile bot = nullptr;
  static plugin::ClockSource clock;
  clock = {record.limits.for_clock(), {record.transcript.readings}};
  bot = new plugin::Bot(library, plugin::Surroundings(clock, record.transcript.stream));
  if (clock.has_started()) clock.pause();
  const auto description = bot->description();
  admission::require_game(description, rules, entry);

  const auto settings = recorded_settings(record, entry, description, rules, context.console);
  plugin::History history;
  trusted::Player player({*bot, clock, language}, settings, rules, record.limits, history,
                         trusted::Player::Alone{.exact_state = is_checked});
  return retrace_transcript(rules, record.transcript, player, crash_report, [&](auto move) {
    if (move == stop) stop_before_move(move, context);
  });
}

// Throws Refusal.
RetracedSeat retrace_library(const store::SeatRecord& record, const plugin::Rules& rules,
                             const admission::Entry& entry, const plugin::Snapshot& library,
                             std::int64_t stop, cli::Context& context) {
  auto& console = context.console;
  ensure_sanitizer_runtimes(library.bytes(), record.limits.memory, context.words);
  const auto file = file_for_tools(library, entry);
  if (!library.has_debug_information() && !entry.house) {
    console.warn({"the library has no source lines. Compile it with -g, or name its source."});
  }
  // This is printed now, because a crash of the bot ends the process.
  if (!context.json) console.write(record_heading(record, rules, console.palette()));
  const trusted::DivertedOutput diverted;
  std::optional<trusted::UnpackedData> data;
  if (library.data().has_files()) {
    // A crash would leave a temporary folder behind, so the bot's own is better.
    plugin::enter_data_folder(is_folder(entry.path) ? entry.path : data.emplace(library).path(),
                              library.data());
  }
  // What a bot printed must not be lost in a buffer when it crashes.
  std::setvbuf(stdout, nullptr, _IONBF, 0);
  RetracedSeat retraced;
  trusted::run_on_bot_stack({}, [&] {
    retraced =
        load_and_retrace(record, rules, entry, file, library.imports().language, stop, context);
  });
  return retraced;
}

cli::ExitStatus run_debug(const DebugOptions& options, cli::Context& context) {
  cli::require_operands(options.operands, 2, 2, "a bot and a record: arena debug BOT RECORD");
  auto compiling = cli::plan_without_game(options.plan).compiling;
  const auto catalogue = admission::Catalogue::beside_program();
  const admission::PluginName bot{options.operands[0], "the bot"};
  catalogue.refuse_ambiguous_name(admission::Kind::bot, bot);
  std::optional<admission::PluginName> game;
  if (options.game) game = {*options.game, "--game"};
  if (game) catalogue.refuse_ambiguous_name(admission::Kind::game, *game);
  const auto entry = admission::entry_for(catalogue, bot);
  const auto record = read_record(options.operands[1]);
  const auto stop = move_to_stop_at(options, record.transcript);
  const std::shared_ptr rules =
      rules_of_record(record, printable(options.operands[1]), game, catalogue);

  if (game)
    compiling.game_headers =
        shared_headers_of(catalogue.locate(admission::Kind::game, *game), *rules);

  DebugResult result{entry.name, rules, record.limits, record.transcript.forfeit};
  try {
    const auto library =
        debugged_library(entry, compiling, options.sanitize, {*rules, record.limits}, catalogue);
    auto& retraced = result.retraced;
    if (library.imports().language == plugin::Language::python) {
      const auto python = compile::find_python(compiling.python, entry.path);
      if (!context.json)
        context.console.write(record_heading(record, *rules, context.console.palette()));
      retraced = retrace_python(record, *rules, entry, {python, library}, stop, context);
    } else {
      retraced = retrace_library(record, *rules, entry, library, stop, context);
    }
    if (!retraced.fault && retraced.timing && record.transcript.forfeit == sim::Verdict::timeout)
      retraced.fault = repeated_timeout(*retraced.timing, record.limits);
  } catch (const plugin::Refusal& refusal) {
    result.retraced.fault = {refusal.verdict(), refusal.what()};
  }
  context.print(result, as_json, as_text);
  return result.went_well() ? cli::ExitStatus::done : cli::ExitStatus::failed;
}

void add_debug_command(cli::CommandLine& line) {
  auto& command = line.add("debug", "Retrace a bot's recorded game where a debugger can follow",
                           debug_examples);
  auto& options = command.runs(run_debug);
  command.disable_crash_report();
  command.operands("BOT", "A source file, a library or a folder, and then a record",
                   options.operands);
  command.option("--stop", "MOVE",
                 "In a debugger, stop before the move with that number, or the `last`",
                 options.stop);
  command.flag("--sanitize", "Compile the source with AddressSanitizer and UBSan",
               options.sanitize);
  command.option("--game", "GAME", "The path of the record's game, unless it ships with the arena",
                 options.game);
  cli::add_compile_options(command, options.plan);
}

}  // namespace

cli::Feature feature() { return {.add_commands = add_debug_command}; }

}  // namespace arena::debug
