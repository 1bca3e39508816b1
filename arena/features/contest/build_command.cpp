#include "base/unicode.hpp"
#include "common/cli/options.hpp"
#include "features/contest/build.hpp"
#include "features/contest/feature.hpp"
#include "views/findings.hpp"
#include "views/json.hpp"

namespace arena::contests {
namespace {

using cli::ExitStatus;

constexpr const char* build_examples = R"(Examples:
  arena build                                the bot in this folder
  arena build my_bot.c --out entries/ann.so)";

struct BuildOptions {
  std::vector<std::string> sources;
  std::optional<std::string> out;
  cli::PlanOptions plan;
};

store::Finding finding_of(const BuildResult& built) {
  if (built.fault) return store::finding_of(built.name, *built.fault);
  return store::finding_of(
      built.name,
      {sim::Verdict::ok, "It is compiled into " + printable(built.library.string()) + "."});
}

std::string as_text(const BuildResult& built, const views::Palette& palette) {
  return views::finding_text(finding_of(built), palette);
}

views::Json as_json(const BuildResult& built) {
  auto fields = views::finding_json(finding_of(built));
  fields["library"] = built.fault ? views::Json() : views::Json(normalised(built.library.string()));
  return fields;
}

ExitStatus run_build(const BuildOptions& options, cli::Context& context) {
  cli::require_operands(options.sources, 0, 1, "one source file or folder: arena build SOURCE");
  const std::string source = options.sources.empty() ? "." : options.sources[0];
  admission::require_path({source, ""});
  const auto compiler = admission::Catalogue::beside_program().compiler(
      cli::plan_without_game(options.plan).compiling);
  const auto built = build_library(source, options.out.value_or(""), compiler);
  if (!built.compiler_warnings.empty()) {
    context.console.complain("warning", "the compiler says:\n" + built.compiler_warnings);
  }
  context.print(built, as_json, as_text);
  return built.fault ? ExitStatus::failed : ExitStatus::done;
}

}  // namespace

void add_build_command(cli::CommandLine& line) {
  auto& command = line.add("build", "Compile a bot or a game into a library", build_examples);
  auto& options = command.runs(run_build);
  command.operands("SOURCE", "A source file, or a folder of them (default: this folder)",
                   options.sources);
  command.option("--out", "FILE", "The library to write (default: NAME.so in this folder)",
                 options.out);
  cli::add_compile_options(command, options.plan);
}

}  // namespace arena::contests
