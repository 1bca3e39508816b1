#include "base/unicode.hpp"
#include "base/words.hpp"
#include "common/cli/commands.hpp"
#include "common/cli/flags.hpp"
#include "features/debug/debug_text.hpp"

namespace arena::debug {
namespace {

std::string in_gdb(const cli::CommandLine& line) {
  std::string command = "gdb -ex run --args";
  for (const auto& word : line.words) command += " " + shell_word(word);
  return printable(command);
}

}  // namespace

cli::ExitStatus cli::debug_command(const cli::CommandLine& line, cli::Console& console) {
  cli::require_operands(line, 2, 2, "a bot and a record: arena debug BOT RECORD");
  runner::Plan flags;
  cli::apply_key_flags(line, flags);
  DebugPlan plan{.bot = {line.operands[0], "the bot"},
                      .record = line.operands[1],
                      .stop = line.value("--stop"),
                      .sanitize = line.sanitize,
                      .compiling = flags.compiling};
  if (const auto game = line.value("--game")) plan.game = {*game, "--game"};

  const DebugNews news{
      .begins =
          [&](const auto& record, const auto& rules) {
            if (!line.json) console.write(record_heading(record, rules, console.palette()));
          },
      .warns = [&](const std::string& warning) { console.complain("warning", warning); },
      .stops =
          [&](std::int64_t move) {
            if (!is_in_a_debugger()) {
              return console.complain("warning", "--stop needs a debugger: " + in_gdb(line));
            }
            console.remark("Stopped before move " + grouped(move) +
                           ". Set a breakpoint in the bot, and continue.");
          },
      .crash_advice = is_in_a_debugger() ? "" : "To look around: " + in_gdb(line) + "\n"};
  const auto result = debug_record(plan, admission::Catalogue::beside_program(), news);
  console.write(line.json ? views::as_json(result) : as_text(result, console.palette()));
  return result.went_well() ? cli::ExitStatus::done : cli::ExitStatus::failed;
}

}  // namespace arena::debug
