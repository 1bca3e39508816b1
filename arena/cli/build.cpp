#include "run/build.hpp"

#include "cli/commands.hpp"
#include "cli/flags.hpp"

namespace arena::cli {

ExitStatus build_command(const CommandLine& line, Console& console) {
  require_operands(line, 0, 1, "one source file or folder: arena build SOURCE");
  run::Plan plan;
  apply_key_flags(line, plan);
  const std::string source = line.operands.empty() ? "." : line.operands[0];
  admission::require_path({source, ""});
  const auto built =
      run::build_library(source, line.value("--out").value_or(""),
                         admission::Catalogue::beside_program().compiler(plan.compiling));
  if (!built.compiler_warnings.empty()) {
    console.complain("warning", "the compiler says:\n" + built.compiler_warnings);
  }
  console.print(built, line.json);
  return built.fault ? ExitStatus::failed : ExitStatus::done;
}

}  // namespace arena::cli
