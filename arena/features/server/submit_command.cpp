#include "features/server/submit.hpp"

#include "common/cli/commands.hpp"
#include "common/cli/flags.hpp"

namespace arena::server {

cli::ExitStatus cli::submit_command(const cli::CommandLine& line, cli::Console& console) {
  cli::require_operands(line, 0, 1, "one bot. If it has several files, name their folder.");
  const auto addressee = addressee_of(
      line.value("--to").value_or(cli::environment("ARENA_SERVER")), cli::environment("ARENA_TOKEN"));
  const auto receipt = submit(
      line.operands.empty() ? "./" : line.operands.front(), addressee, [&](std::int64_t number) {
        console.remark("The server has it as upload " + std::to_string(number) +
                       ", and is checking it.");
      });
  console.write(line.json ? receipt_json(receipt) : receipt_text(receipt, console.palette()));
  if (receipt.verdict == not_checked) return cli::ExitStatus::machine_fault;
  return receipt.verdict == name_of(sim::Verdict::ok) ? cli::ExitStatus::done : cli::ExitStatus::failed;
}

}  // namespace arena::server
