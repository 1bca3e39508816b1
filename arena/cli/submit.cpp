#include "serve/submit.hpp"

#include "cli/commands.hpp"
#include "cli/flags.hpp"

namespace arena::cli {

ExitStatus submit_command(const CommandLine& line, Console& console) {
  require_operands(line, 0, 1, "one bot. If it has several files, name their folder.");
  const auto addressee = serve::addressee_of(
      line.value("--to").value_or(environment("ARENA_SERVER")), environment("ARENA_TOKEN"));
  const auto receipt = serve::submit(
      line.operands.empty() ? "./" : line.operands.front(), addressee, [&](std::int64_t number) {
        console.remark("The server has it as upload " + std::to_string(number) +
                       ", and is checking it.");
      });
  console.write(line.json ? receipt_json(receipt) : receipt_text(receipt, console.palette()));
  if (receipt.verdict == serve::not_checked) return ExitStatus::machine_fault;
  return receipt.verdict == name_of(sim::Verdict::ok) ? ExitStatus::done : ExitStatus::failed;
}

}  // namespace arena::cli
