#include "base/unicode.hpp"
#include "base/words.hpp"
#include "common/cli/options.hpp"
#include "features/debug/debug_text.hpp"
#include "features/debug/feature.hpp"
#include "views/findings.hpp"

namespace arena::debug {
namespace {

using cli::ExitStatus;

constexpr const char* debug_examples = R"(Examples:
  arena debug my_bot.c lost.txt
  arena debug my_bot.c lost.txt --sanitize
  gdb -ex run --args arena debug my_bot.c lost.txt --stop last
  valgrind arena debug my_bot.c lost.txt

The bot runs with no jail, so debug only one that you trust. A record comes from
`arena export RESULTS record BOT`, or from `arena check BOT --save-record FILE`.)";

struct DebugOptions {
  std::vector<std::string> operands;
  std::optional<std::string> stop;
  bool sanitize = false;
  std::optional<std::string> game;
  cli::PlanOptions plan;
};

views::Json as_json(const DebugResult& result) {
  const auto& [same_moves, difference, fault, last_answer] = result.retraced;
  auto json = views::finding_json({result.name,
                                   std::string(name_of(fault ? fault->verdict : sim::Verdict::ok)),
                                   debug_detail(result)});
  json["recorded_verdict"] = name_of(result.recorded_forfeit.value_or(sim::Verdict::ok));
  json["same_moves"] = same_moves;
  json["difference"] = difference ? views::Json{{"number", difference->move_number},
                                                {"recorded", difference->played},
                                                {"move", difference->retraced}}
                                  : views::Json();
  json["slowest_move"] = views::seconds_in(result.timing.value_or(Timing()).slowest_move);
  return json;
}

std::string in_gdb(const cli::Context& context) {
  std::string command = "gdb -ex run --args";
  for (const auto& word : context.words) command += " " + shell_word(word);
  return printable(command);
}

ExitStatus run_debug(const DebugOptions& options, cli::Context& context) {
  cli::require_operands(options.operands, 2, 2, "a bot and a record: arena debug BOT RECORD");
  DebugPlan plan{.bot = {options.operands[0], "the bot"},
                 .record = options.operands[1],
                 .stop = options.stop,
                 .sanitize = options.sanitize,
                 .compiling = cli::plan_without_game(options.plan).compiling};
  if (options.game) plan.game = {*options.game, "--game"};

  const DebugNews news{
      .begins =
          [&](const auto& record, const auto& rules) {
            if (!context.json)
              context.console.write(record_heading(record, rules, context.console.palette()));
          },
      .warns = [&](const std::string& warning) { context.console.complain("warning", warning); },
      .stops =
          [&](std::int64_t move) {
            if (!is_in_a_debugger()) {
              return context.console.complain("warning",
                                              "--stop needs a debugger: " + in_gdb(context));
            }
            context.console.remark("Stopped before move " + grouped(move) +
                                   ". Set a breakpoint in the bot, and continue.");
          },
      .crash_advice = is_in_a_debugger() ? "" : "To look around: " + in_gdb(context) + "\n"};
  const auto result = debug_record(plan, admission::Catalogue::beside_program(), news);
  context.print(result, as_json, as_text);
  return result.went_well() ? ExitStatus::done : ExitStatus::failed;
}

void add_debug_command(cli::CommandLine& line) {
  auto& command = line.add("debug", "Retrace a bot's recorded game where a debugger can follow",
                           debug_examples);
  auto& options = command.runs(run_debug);
  command.leave_crashes_to_tools();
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
