#include <fmt/core.h>

#include "base/file.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "common/cli/options.hpp"
#include "common/starters/starter.hpp"
#include "engine/runner/stored_plugins.hpp"
#include "features/classroom/feature.hpp"
#include "features/classroom/freshness.hpp"
#include "features/classroom/likeness.hpp"
#include "features/classroom/source_layout.hpp"

namespace arena::classroom {
namespace {

using cli::ExitStatus;

constexpr const char* alike_examples = R"(Examples:
  arena alike class.db                      the list that `grade` prints too
  arena alike class.db --sources compare    also lays out the sources for JPlag or MOSS
The list is a hint about whose sources to read. It proves nothing.)";

struct AlikeOptions {
  std::vector<std::string> files;
  std::optional<std::string> sources;
  cli::ParallelismOptions parallelism;
  bool trust_game = false;
};

// Returns the lines that say what was written, and how to use it.
std::string write_sources(const std::filesystem::path& into, const store::Results& results,
                          const store::Setup& setup, const Files& starters, views::Json& json) {
  const auto inputs = inputs_of(results);
  if (!is_folder(inputs.folder)) {
    throw results.error(
        fmt::format("its folder of entries, {}, is gone. Put it back for --sources.",
                    in_quotes(inputs.folder.string())));
  }
  std::vector<std::string> names;
  std::ranges::transform(setup.entry_reports, std::back_inserter(names), &store::EntryReport::name);
  const auto layout = lay_out_sources(inputs.folder, names, starters, into);
  write_files(into, layout.files);
  json.update({{"sources", into.string()},
               {"without_source", layout.without_source},
               {"jplag", layout.jplag_commands},
               {"moss", layout.moss_commands}});
  auto text = fmt::format("\nThe sources are in {}.\n", printable(into.string()));
  const auto add = [&](const char* title, const std::vector<std::string>& lines) {
    if (!lines.empty())
      text += fmt::format("{}\n  {}\n", title, printable_lines(joined(lines, "\n"), "\n  "));
  };
  add("These entries have no source:", layout.without_source);
  add("JPlag compares them on your own machine:", layout.jplag_commands);
  add("MOSS uploads them to Stanford University, with the entries' names:", layout.moss_commands);
  return text;
}

ExitStatus run_alike(const AlikeOptions& options, cli::Context& context) {
  cli::require_operands(options.files, 1, 1, "a results file: arena alike RESULTS");
  if (options.sources) require_empty(*options.sources);
  const store::Results results(options.files[0], store::Results::Access::read);
  auto setup = results.setup();
  if (setup.entry_reports.empty())
    throw results.error("it has no folder of entries. Name the results of `arena run --bots DIR`.");
  forget_withdrawn_entries(setup);
  const auto machine = cli::machine_of(context.allow_no_landlock, options.parallelism);
  const auto rules = runner::stored_rules(results, machine.catalogue, options.trust_game);
  std::vector<std::string> warnings;
  const auto groups =
      similar_entries(results, setup, *rules, machine, context.console.progress(), warnings);
  views::Json json = {{"alike", views::json_array(groups, group_json)}};
  auto text = groups.empty() ? "No entries are alike in a way that the arena can see.\n"
                             : "Alike, and perhaps worth a look\n" + likeness_text(groups);
  if (options.sources) {
    text += write_sources(*options.sources, results, setup,
                          starters::bot_files(machine.catalogue, *rules, setup.game.shipped), json);
  }
  context.print(json, text);
  context.console.warn(warnings);
  return ExitStatus::done;
}

}  // namespace

void add_alike_command(cli::CommandLine& line) {
  auto& command = line.add("alike", "List the entries that are alike in their code or their play",
                           alike_examples);
  auto& options = command.runs(run_alike);
  command.operands("RESULTS", "A results file", options.files);
  command.option("--sources", "DIR", "A new folder for the sources, as JPlag and MOSS want them",
                 options.sources);
  cli::add_jobs_option(command, options.parallelism, "Bots to ask at once (default: all cores)");
  cli::add_trust_flag(command, options.trust_game);
}

}  // namespace arena::classroom
