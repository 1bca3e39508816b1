#include "base/unicode.hpp"
#include "base/words.hpp"
#include "cli/commands.hpp"
#include "cli/flags.hpp"
#include "report/debug_text.hpp"

namespace arena::cli {
namespace {

std::string in_gdb(const CommandLine& line) {
  std::string command = "gdb -ex run --args";
  for (const auto& word : line.words) command += " " + shell_word(word);
  return printable(command);
}

}  // namespace

ExitStatus debug_command(const CommandLine& line, Console& console) {
  require_operands(line, 2, 2, "a bot and a record: arena debug BOT RECORD");
  run::Plan flags;
  apply_key_flags(line, flags);
  run::DebugPlan plan{.bot = {line.operands[0], "the bot"},
                      .record = line.operands[1],
                      .stop = line.value("--stop"),
                      .sanitize = line.sanitize,
                      .compiling = flags.compiling};
  if (const auto game = line.value("--game")) plan.game = {*game, "--game"};

  const run::DebugNews news{
      .begins =
          [&](const auto& record, const auto& rules) {
            if (!line.json) console.write(report::record_heading(record, rules, console.palette()));
          },
      .warns = [&](const std::string& warning) { console.complain("warning", warning); },
      .stops =
          [&](std::int64_t move) {
            if (!run::is_in_a_debugger()) {
              return console.complain("warning", "--stop needs a debugger: " + in_gdb(line));
            }
            console.remark("Stopped before move " + grouped(move) +
                           ". Set a breakpoint in the bot, and continue.");
          },
      .crash_advice = run::is_in_a_debugger() ? "" : "To look around: " + in_gdb(line) + "\n"};
  const auto result = run::debug_record(plan, admission::Catalogue::beside_program(), news);
  console.write(line.json ? report::as_json(result) : report::as_text(result, console.palette()));
  return result.went_well() ? ExitStatus::done : ExitStatus::failed;
}

}  // namespace arena::cli
