#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "common/cli/command_line.hpp"
#include "engine/runner/shard_secret.hpp"
#include "features/results/feature.hpp"
#include "views/contest.hpp"

namespace arena::results {
namespace {

using cli::ExitStatus;
using std::filesystem::path;
using store::Results;

struct MergeOptions {
  std::vector<std::string> files;
  std::optional<std::string> out;
};

bool was_caught_sharing(const store::Entrant& entrant) {
  return entrant.profile && entrant.profile->sharing == referee::Sharing::caught;
}

std::set<std::string> entered_names(const store::Setup& setup) {
  std::set<std::string> names;
  for (const auto& entrant : setup.field) names.insert(entrant.name);
  for (const auto& rejected : setup.rejected) names.insert(rejected.name);
  return names;
}

// Returns why the shard does not fit, if it does not. `joined` is the setup of the earlier shards.
std::optional<std::string> mismatch_of(store::Setup shard, const store::Setup& joined) {
  shard.shard.reset();
  if (auto difference = shard.difference_from(joined, "The other")) {
    if (shard.terms() != joined.terms() || shard.seed == joined.seed) return difference;
    return fmt::format(
        "{} Without a configured one, the two were begun with other bots, or did not share "
        "the file results/{}. Remove all the shards' files first. If the machines share no "
        "folder, give each shard the same secret --seed.",
        *difference, runner::shard_secret_name);
  }
  if (shard.deals != joined.deals) return "It was begun by another version of the arena.";
  if (shard.stages != joined.stages) return "It has other stages, or another number of games.";
  if (shard.game.edition() != joined.game.edition()) return "It has another build of the game.";
  std::vector<std::string> unmatched;
  std::ranges::set_symmetric_difference(entered_names(shard), entered_names(joined),
                                        std::back_inserter(unmatched));
  if (!unmatched.empty())
    return fmt::format("Only one of them has the entrant {}.", in_quotes(unmatched[0]));
  for (const auto& entrant : shard.field) {
    const auto* known = joined.entrant_named(entrant.name);
    if (known != nullptr && (known->key(joined.game) != entrant.key(joined.game) ||
                             known->role != entrant.role || known->house != entrant.house)) {
      return fmt::format("It has another build of {}.", in_quotes(entrant.name));
    }
  }
  return std::nullopt;
}

// Collects the shards, and checks that they belong to one contest.
class Shards {
 public:
  void add(const path& file) {
    const Results results(file, Results::Access::read);
    const auto& setup = results.setup();
    const auto name = in_quotes(file.string());
    if (!setup.shard)
      throw InputError(
          fmt::format("{} is not a shard. Name files that `run --shard` wrote.", name));
    if (files_.empty()) {
      setup_ = setup;
      setup_.shard.reset();
      count_ = setup.shard->count;
    } else if (const auto reason =
                   setup.shard->count != count_
                       ? fmt::format("It is one of {}.", counted(setup.shard->count, "shard"))
                       : mismatch_of(setup, setup_)) {
      throw InputError(
          fmt::format("{} is not of the same contest as {}.\n{}\nRun every shard with the same "
                      "configuration, bots and arena.",
                      name, in_quotes(files_.begin()->second.string()), *reason));
    }
    if (const auto [earlier, is_new] = files_.emplace(setup.shard->index, file); !is_new) {
      throw InputError(fmt::format("{} and {} are both shard {}. Leave one out.", name,
                                   in_quotes(earlier->second.string()), setup.shard->text()));
    }
    store::for_each_game(results, false, {}, [&](const contest::Round& round) {
      if (!results.missing_games(round).empty())
        unfinished_.push_back(fmt::format("{} in {}", setup.shard->text(), name));
    });
    take_findings(setup);
  }

  void require_complete() const {
    std::vector<std::string> missing;
    for (std::int64_t index = 1; index <= count_; ++index) {
      if (!files_.contains(index)) missing.push_back(contest::Shard{index, count_}.text());
    }
    std::vector<std::string> problems;
    if (!missing.empty()) problems.push_back("missing: " + listed(missing, 100));
    if (!unfinished_.empty()) problems.push_back("not finished: " + listed(unfinished_, 100));
    if (problems.empty()) return;
    throw InputError(fmt::format("some shards are {}. Run each with its --shard, and merge again.",
                                 joined(problems, ", and some are ")));
  }

  const store::Setup& setup() const { return setup_; }
  const std::map<std::int64_t, path>& files() const { return files_; }
  std::vector<std::string> warnings() const {
    if (disputed_.empty()) return {};
    return {
        fmt::format("only some shards admitted {}. What one shard rejects is rejected, and its "
                    "games are left out.",
                    listed({disputed_.begin(), disputed_.end()}))};
  }

 private:
  // The check of a bot can give different results on different machines. The worst one counts.
  void take_findings(const store::Setup& shard) {
    for (const auto& rejected : shard.rejected) {
      const auto is_rejected = [&](const auto& entrant) { return entrant.name == rejected.name; };
      if (std::erase_if(setup_.field, is_rejected) == 0) continue;
      disputed_.insert(in_quotes(rejected.name));
      setup_.rejected.push_back(rejected);
      // That shard's report says which files were rejected.
      const auto kept =
          std::ranges::find(setup_.entry_reports, rejected.name, &store::EntryReport::name);
      const auto* theirs = shard.entry_report_of(rejected.name);
      if (kept != setup_.entry_reports.end() && theirs != nullptr) *kept = *theirs;
    }
    std::ranges::sort(setup_.rejected, {}, &store::Finding::name);
    for (const auto& entrant : shard.field) {
      if (setup_.entrant_named(entrant.name) == nullptr) disputed_.insert(in_quotes(entrant.name));
    }
    for (auto& entrant : setup_.field) {
      const auto& there = *shard.entrant_named(entrant.name);
      if (!entrant.nondeterminism) entrant.nondeterminism = there.nondeterminism;
      if (entrant.is_timed() || !(there.is_timed() || was_caught_sharing(there))) continue;
      entrant.profile = there.profile;
      entrant.likeness = there.likeness;
    }
  }

  store::Setup setup_;
  std::int64_t count_ = 0;
  std::map<std::int64_t, path> files_;
  std::vector<std::string> unfinished_;
  std::set<std::string> disputed_;
};

void copy_games(const Results& shard, Results& merged) {
  // The merged id of each of the shard's entrants. An entrant has none if its games do not count:
  // it was rejected, or its games shared a process here and another shard found that unsafe,
  // or only another shard found it to be timed.
  std::vector<std::optional<contest::EntrantId>> ids;
  const auto& field = merged.setup().field;
  for (const auto& entrant : shard.setup().field) {
    const auto* known = merged.setup().entrant_named(entrant.name);
    const bool shared = entrant.profile && entrant.profile->can_share();
    ids.emplace_back();
    if (known != nullptr && !(shared && was_caught_sharing(*known)) &&
        known->likeness == entrant.likeness)
      ids.back() = known - field.data();
  }
  std::vector<store::StoredGame> batch;
  std::size_t bytes = 0;
  store::for_each_game(shard, true, [&](const auto& /*place*/, store::StoredGame& game) {
    for (const auto entrant : std::exchange(game.slot.entrants, {})) {
      if (!ids[entrant]) return;
      game.slot.entrants.push_back(*ids[entrant]);
    }
    bytes += sizeof game + game.record.moves.size();
    batch.push_back(std::move(game));
    if (bytes < 16 * mebibyte) return;
    merged.add(std::exchange(batch, {}));
    bytes = 0;
  });
  merged.add(batch);
}

// Joins the shards into the file that a single run would have written. No plugin is run. If they do
// not make one contest, it throws InputError before it writes anything.
runner::ContestResult merge_shards(const std::vector<path>& files, const path& out,
                                   cli::Context& context) {
  Shards shards;
  for (const auto& file : files) shards.add(file);
  shards.require_complete();

  Results merged(out, Results::Access::write);
  auto setup = shards.setup();
  merged.continue_with(setup);
  if (setup.deals != shards.setup().deals) {
    throw InputError(
        fmt::format("{} was begun by another version of the arena than the shards, and is left as "
                    "it is. Choose another --out.",
                    in_quotes(out.string())));
  }
  {
    // The setup was taken from the first file, so that file holds all the plugins.
    const Results first(files.front(), Results::Access::read);
    auto attachment = first.attachment();
    for (const auto& feature : context.features) {
      if (feature.move_attachment == nullptr) continue;
      attachment =
          feature.move_attachment(attachment, files.front().parent_path(), out.parent_path());
    }
    merged.attach(attachment);
    merged.set_setup(setup, [&](const Hash& hash) { return first.plugin_bytes(hash); });
  }
  const auto progress = context.console.progress();
  for (const auto& [index, file] : shards.files()) {
    copy_games(Results(file, Results::Access::read), merged);
    progress({"Merging", static_cast<double>(index), static_cast<double>(files.size())});
  }
  return {out, store::summarise(merged), 0, shards.warnings()};
}

ExitStatus run_merge(const MergeOptions& options, cli::Context& context) {
  auto& console = context.console;
  cli::require_operands(options.files, 1, contest::max_shards,
                        "the shards' files: arena merge FILE... --out FILE");
  if (!options.out) throw InputError("name the file to write, with --out FILE.");
  const auto result =
      merge_shards({options.files.begin(), options.files.end()}, *options.out, context);
  context.print(result, views::contest_json, views::contest_text);
  console.warn(result.warnings);
  if (result.summary.missing > 0) {
    console.print_diagnostic(
        "warning",
        "the contest has more to play. Run it without --shard, with this file as --out.");
  }
  return ExitStatus::done;
}

}  // namespace

void add_merge_command(cli::CommandLine& line) {
  auto& command = line.add("merge", "Join the shards of a contest",
                           "Example:\n  arena merge part-*.db --out cup.db");
  auto& options = command.runs(run_merge);
  command.operands("FILE", "What each `arena run --shard` wrote, in any order", options.files);
  command.option("--out", "FILE", "The results file to write", options.out);
}

}  // namespace arena::results
