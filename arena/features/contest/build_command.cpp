#include <fmt/core.h>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/outputs.hpp"
#include "base/unicode.hpp"
#include "common/cli/options.hpp"
#include "engine/admission/data_files.hpp"
#include "engine/admission/entry.hpp"
#include "engine/jail/compile/compiler.hpp"
#include "engine/plugin/data_files.hpp"
#include "engine/plugin/file_kind.hpp"
#include "features/contest/feature.hpp"
#include "views/findings.hpp"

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

compile::Sources sources_at(const std::filesystem::path& path) {
  constexpr auto wanted = compile::Wanted::either;
  compile::Sources sources;
  if (is_folder(path)) {
    sources = compile::sources_of_folder(path, compile::files_within(path), wanted);
  } else if (plugin::is_source_name(path)) {
    sources = compile::sources_of_file(path, wanted);
  }
  std::error_code not_there;
  if (sources.is_python() ||
      (sources.units.empty() && std::filesystem::exists(path / "bot.py", not_there)))
    throw InputError(
        "a Python bot needs no build. Give its file or folder to `arena check` as it is.");
  if (!sources.units.empty()) return sources;
  throw InputError(fmt::format(
      "there is nothing to compile in {}. Name a .c, .cpp or .rs file, or a folder of them.",
      in_quotes(path.string())));
}

ExitStatus run_build(const BuildOptions& options, cli::Context& context) {
  cli::require_operands(options.sources, 0, 1, "one source file or folder: arena build SOURCE");
  const std::string source = options.sources.empty() ? "." : options.sources[0];
  admission::require_path({source, ""});
  const auto compiler = admission::Catalogue::beside_program().trusting_compiler(
      cli::plan_without_game(options.plan).compiling);
  const auto name = admission::name_of(source);
  std::filesystem::path out = options.out.value_or("");
  if (out.empty() || is_folder(out)) out /= name + ".so";
  if (extension_of(out) != ".so") {
    throw InputError("--out",
                     fmt::format("a library's name ends in .so, and {} does not. Choose another.",
                                 in_quotes(out.string())));
  }

  sim::Fault outcome{sim::Verdict::ok,
                     fmt::format("It is compiled into {}.", printable(out.string()))};
  views::Json library;
  try {
    const auto sources = sources_at(source);
    auto compiled = compiler.compile(sources);
    if (is_folder(source) && sources.wanted == compile::Wanted::bot && sources.may_read_files)
      plugin::append_data(compiled.library,
                          admission::data_among(source, compile::files_within(source)));
    OutputWriter("build").write({out}, compiled.library);
    library = normalised(out.string());
    if (!compiled.warnings.empty()) {
      context.console.print_diagnostic("warning", "the compiler says:\n" + compiled.warnings);
    }
  } catch (const plugin::Refusal& refusal) {
    outcome = {refusal.verdict(), refusal.what()};
  }
  const auto finding = store::finding_of(name, outcome);
  auto json = views::finding_json(finding);
  json["library"] = library;
  context.print(json, views::finding_text(finding, context.console.palette()));
  return library.is_null() ? ExitStatus::failed : ExitStatus::done;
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
