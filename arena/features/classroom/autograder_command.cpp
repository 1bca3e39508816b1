#include <fmt/core.h>
#include <sys/utsname.h>

#include <sstream>

#include "base/outputs.hpp"
#include "base/temporary_folder.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "common/archives/find_bot.hpp"
#include "common/archives/zip.hpp"
#include "common/cli/configuration.hpp"
#include "common/starters/templates.hpp"
#include "engine/admission/entry.hpp"
#include "engine/admission/game_folder.hpp"
#include "engine/jail/compile/find_python.hpp"
#include "engine/jail/compile/toolchain.hpp"
#include "features/classroom/feature.hpp"
#include "features/classroom/house_trial.hpp"
#include "features/classroom/mark_column.hpp"
#include "features/classroom/own_program.hpp"

namespace arena::classroom {
namespace {

using admission::Catalogue;
using admission::Kind;
using cli::ExitStatus;

constexpr const char* autograder_examples = R"(Examples:
  arena autograder --out autograder.zip           for the contest of ./arena.toml
  arena autograder course/ --out autograder.zip
Upload the zip under "Configure Autograder". It holds no entry and no result.)";

struct AutograderOptions {
  std::vector<std::string> configurations;
  std::optional<std::string> out;
};

void add_files(const std::string& folder, const Files& more, Files& files) {
  for (const auto& [path, bytes] : more) files[folder + path] = bytes;
}

// These two return how the copy is named in the zip's configuration.
std::string copy_game(const runner::Plan& plan, const Catalogue& catalogue, Files& files) {
  const auto& named = plan.game.value();
  const auto game = catalogue.locate(Kind::game, named);
  if (game.shipped) return named.text;
  const auto rules = catalogue.load_rules(named, plan.game_settings);
  // It must be a folder, because only a folder can share a header with the bots.
  files["game/game.so"] = rules->game().snapshot().bytes();
  add_files("game/", admission::shared_headers_of(game, *rules), files);
  return "game/" + game.parameters;
}

std::string copy_house_bot(const admission::PluginName& named, std::size_t index,
                           const Catalogue& catalogue, Files& files) {
  const auto bot = catalogue.locate(Kind::bot, named);
  if (bot.shipped) return named.text;
  const auto found = archives::find_bot_at(catalogue.unpacker(), bot.path);
  if (found.problem) throw InputError(named.origin, found.problem->detail);
  const auto folder = fmt::format("house/{}/{}/", index + 1, admission::name_of(bot.path));
  add_files(folder, found.files, files);
  return folder + bot.parameters;
}

// Copies what a mark depends on, and nothing of the class.
Files copy_of_contest(const runner::Configuration& configured, const Catalogue& catalogue) {
  Files files;
  const auto plan = gauntlet_of(configured.plan, catalogue);
  // Students can study the records of these games, so the final contest must not share their seed.
  toml::table root{
      {"seed", contest::draw_seed()},
      {"tournament", toml::table{{"format", "gauntlet"}, {"games", plan.tournament.games}}}};
  for (const char* key : {"name", "game", "limits", "compile", rubric_table}) {
    if (const auto* node = configured.file.root().get(key)) root.insert(key, *node);
  }
  if (auto* compiling = root["compile"].as_table()) compiling->erase("python");
  root["game"].as_table()->insert_or_assign("name", copy_game(plan, catalogue, files));
  toml::array house;
  for (const auto& bot : plan.bots)
    house.push_back(copy_house_bot(bot, house.size(), catalogue, files));
  root.insert("bots", toml::table{{"house", house}});
  std::ostringstream text;
  text << root << "\n";
  files["arena.toml"] = text.str();
  return files;
}

// The autograder gets the languages that the final contest has here. Each line has a Debian
// package, and a command that succeeds if it is there already.
std::string packages_text(const runner::Plan& plan, std::vector<std::string>& warnings) {
  std::string text = "g++ command -v c++\npython3 command -v python3\n";
  if (compile::toolchain_for(compile::Language::rust)) text += "rustc command -v rustc\n";
  try {
    if (compile::find_python(plan.compiling.python, "")->packages.contains("numpy"))
      text += "python3-numpy python3 -c 'import numpy'\n";
  } catch (const compile::NoCompiler&) {
    // This machine has no Python, and so no NumPy either.
  }
  if (!plan.compiling.python.empty()) {
    warnings.emplace_back(
        "the autograder has Gradescope's Python, and not the one under [compile].\nIf your "
        "students need other packages than NumPy, add them to packages.txt in the zip.");
  }
  return text;
}

// Marks `random` from the copy, so that a mistake shows here and not to the first student.
HouseTrial try_copy(const Files& contest, const TemporaryFolder& folder, cli::Context& context) {
  const auto machine = cli::machine_of(context.allow_no_landlock);
  auto files = contest;
  files["entries/bot.so"] =
      plugin::Snapshot(machine.catalogue.locate(Kind::bot, {"random", ""}).path).bytes();
  write_files(folder.path(), files);
  const runner::Configuration copy(folder.path() / "arena.toml", context.feature_tables());
  return play_house_trial(copy.plan, rubric_in(copy.file).value_or(Rubric()),
                          folder.path() / "entries", folder.path(), machine,
                          context.console.progress());
}

ExitStatus run_autograder(const AutograderOptions& options, cli::Context& context) {
  const Output output{cli::required(options.out, "--out", "the zip: arena autograder --out FILE")};
  const auto configured =
      cli::read_configuration(cli::configuration_path(options.configurations), {}, context);
  if (!configured) throw InputError("there is no arena.toml here. Name the contest's folder.");
  rubric_in(configured->file);  // a mistake in it is reported with the teacher's own file and line
  if (utsname machine{}; uname(&machine) == 0 && std::string_view(machine.machine) != "x86_64") {
    throw MachineError(
        "the zip holds a copy of this arena, and Gradescope's machines are x86-64. Make it on such "
        "a machine.");
  }
  OutputWriter writer("autograder");
  writer.require_free(output);
  const auto catalogue = Catalogue::beside_program();
  const auto contest = copy_of_contest(*configured, catalogue);
  const TemporaryFolder folder("a trial of the autograder");
  const auto trial = try_copy(contest, folder, context);
  auto warnings = trial.scheme.warnings;
  auto files = starters::files_in(catalogue.sdk() / "autograder");
  files["packages.txt"] = packages_text(configured->plan, warnings);
  add_files("contest/", contest, files);
  add_files("arena/", copy_of_own_program(), files);
  const auto zip = archives::zip_of("", files, archives::Packing::compressed);
  writer.write(output, zip);
  const double points = trial.scheme.out_of;
  context.print({{"autograder", *options.out},
                 {"size", zip.size()},
                 {"out_of", views::rounded_for_output(points)}},
                fmt::format("Autograder  {} ({:.1f} MB)\nPoints      {}: enter that as the "
                            "assignment's Autograder Points\n",
                            printable(*options.out), static_cast<double>(zip.size()) / 1e6,
                            points_text(points)));
  context.console.warn(warnings);
  return ExitStatus::done;
}

}  // namespace

void add_autograder_command(cli::CommandLine& line) {
  auto& command = line.add("autograder", "Write a zip that marks each submission on Gradescope",
                           autograder_examples);
  auto& options = command.runs(run_autograder);
  command.operands("CONFIG", "The contest's folder or configuration (default: ./arena.toml)",
                   options.configurations);
  command.option("--out", "FILE", "The zip to write", options.out);
}

}  // namespace arena::classroom
