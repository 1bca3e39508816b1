#include "features/contest/build.hpp"

#include "common/cli/commands.hpp"
#include "common/cli/flags.hpp"

namespace arena::contests {

cli::ExitStatus cli::build_command(const cli::CommandLine& line, cli::Console& console) {
  cli::require_operands(line, 0, 1, "one source file or folder: arena build SOURCE");
  runner::Plan plan;
  cli::apply_key_flags(line, plan);
  const std::string source = line.operands.empty() ? "." : line.operands[0];
  admission::require_path({source, ""});
  const auto built =
      build_library(source, line.value("--out").value_or(""),
                         admission::Catalogue::beside_program().compiler(plan.compiling));
  if (!built.compiler_warnings.empty()) {
    console.complain("warning", "the compiler says:\n" + built.compiler_warnings);
  }
  console.print(built, line.json);
  return built.fault ? cli::ExitStatus::failed : cli::ExitStatus::done;
}

}  // namespace arena::contests
