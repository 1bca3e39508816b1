#include <fmt/core.h>

#include <algorithm>

#include "base/outputs.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "common/cli/options.hpp"
#include "common/verification/verification.hpp"
#include "engine/runner/stored_plugins.hpp"
#include "features/classroom/contest_inputs.hpp"
#include "features/classroom/feature.hpp"
#include "features/classroom/owners.hpp"
#include "features/classroom/roster_options.hpp"
#include "views/pages/own_games.hpp"

namespace arena::classroom {
namespace {

using cli::ExitStatus;

constexpr const char* appeal_examples = R"(Examples:
  arena appeal class.db 4105 --out sam.html                  by the student's ID, or their entry
  arena appeal class.db 4105 --roster gradebook.csv --out sam.html     for any member of a team
The page names no classmate, and has neither a seed nor a source.)";

struct AppealOptions {
  std::vector<std::string> operands;
  std::optional<std::string> out;
  RosterOptions roster;
  cli::ParallelismOptions parallelism;
  bool trust_game = false;
};

// Returns the entries of the student whom `typed` names.
std::vector<std::string> entries_of(const std::string& typed, const Register& records,
                                    const RosterOptions& options) {
  std::optional<Roster> roster;
  std::optional<OwnerFinder> owners;
  if (options.file) {
    roster = parse_roster(read_sheet(*options.file), records.system, records.id_queries(),
                          options.id_column);
    load_groups(*roster, options.groups, records.groups);
    owners.emplace(*roster, records.system, records.uploaders());
  }
  std::vector<std::string> entries;
  for (const auto& submission : records.submissions) {
    IdIndex ids;
    for (const auto& id : submission.known_ids()) ids.add(id);
    for (const auto& owner :
         owners ? owners->of(submission.uploaders()).ids : std::set<std::string>()) {
      for (const auto& id : roster->person_of(roster->student_with_id(owner)).ids) ids.add(id);
    }
    if (!ids.find({typed, true}).empty()) entries.push_back(submission.name);
  }
  return entries;
}

std::string entry_to_review(const store::Results& results, const AppealOptions& options) {
  const auto& setup = results.setup();
  auto typed = normalised(trimmed(options.operands[1]));
  if (setup.entry_report_of(typed) != nullptr) return typed;
  auto records = latest_register(inputs_of(results), printable(results.path().string()));
  std::set<std::string> played;
  for (const auto& report : setup.entry_reports) played.insert(report.name);
  records.add_manual_entries(played);
  auto entries = entries_of(typed, records, options.roster);
  std::erase_if(entries, [&](const std::string& name) { return !played.contains(name); });
  if (entries.size() == 1) return entries[0];
  if (entries.size() > 1) {
    throw InputError(fmt::format("{} fits several entries. Name one of them: {}.", in_quotes(typed),
                                 printable(listed(entries))));
  }
  throw results.error(fmt::format(
      "it has no entry of {}. Name the student's entry, as in the details of `grade`{}.",
      in_quotes(typed), options.roster.file ? "" : ", or add --roster"));
}

views::OwnGamesProof proof_of(const verification::Verification& found) {
  views::OwnGamesProof proof{found.passed(), found.missing};
  for (const auto& game : found.failed.first) proof.failed.insert(game.number);
  for (const auto& game : found.unconfirmed.first) proof.unconfirmed.insert(game.number);
  return proof;
}

ExitStatus run_appeal(const AppealOptions& options, cli::Context& context) {
  const std::string usage = ": arena appeal RESULTS STUDENT --out page.html";
  cli::require_operands(options.operands, 2, 2, "a results file and a student" + usage);
  const Output output{cli::required(options.out, "--out", "the page to write" + usage)};
  OutputWriter writer("appeal");
  writer.require_free(output);
  const store::Results results(options.operands[0], store::Results::Access::inspect);
  const auto entry = entry_to_review(results, options);
  const auto& rejected = results.setup().rejected;
  if (const auto one = std::ranges::find(rejected, entry, &store::Finding::name);
      one != rejected.end()) {
    throw InputError(fmt::format(
        "{} failed the check ({}), so it has no games. The student's feedback has the details.\nTo "
        "check and mark it once more, run `arena mark` on the entry.",
        in_quotes(entry), printable(one->verdict)));
  }
  const auto id = runner::id_of(results.setup(), entry);
  // A dispute about one student's games is worth the time that solo play takes.
  const auto machine =
      cli::machine_of(context.allow_no_landlock, {.jobs = options.parallelism.jobs, .lanes = 1});
  const runner::Replayer replayer(results, machine.catalogue, options.trust_game);
  const auto found = verification::verify_results(results, replayer.rules(), machine,
                                                  context.console.progress(), id);
  const auto page = views::own_games_page(results, replayer, id, proof_of(found));
  writer.write(output, page.html);
  auto json = verification::as_json(found);
  json.update({{"entry", entry}, {"page", *options.out}, {"replays", page.replays}});
  context.print(json, verification::as_text(found, context.console.palette()) +
                          fmt::format("Entry    {}\nPage     {}, with replays of {} of {}\n",
                                      printable(entry), printable(*options.out),
                                      grouped(page.replays), counted(found.games, "game")));
  context.console.warn(found.warnings);
  return found.passed() ? ExitStatus::done : ExitStatus::failed;
}

}  // namespace

void add_appeal_command(cli::CommandLine& line) {
  auto& command = line.add(
      "appeal", "Verify one student's games, and write a page with their replays", appeal_examples);
  auto& options = command.runs(run_appeal);
  command.operands("RESULTS", "A results file, and then a student's ID or entry", options.operands);
  command.option("--out", "FILE", "The page to write", options.out);
  add_roster_options(command, options.roster);
  cli::add_jobs_option(command, options.parallelism,
                       "Games to verify at once (default: all cores)");
  cli::add_trust_flag(command, options.trust_game);
}

}  // namespace arena::classroom
