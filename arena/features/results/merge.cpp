#include "features/results/merge.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "engine/runner/shard_secret.hpp"

namespace arena::results {
namespace {

using std::filesystem::path;
using store::Results;

bool was_caught(const store::Entrant& entrant) {
  return entrant.profile && entrant.profile->sharing == referee::Sharing::caught;
}

std::set<std::string> entered_names(const store::Setup& setup) {
  std::set<std::string> names;
  for (const auto& entrant : setup.field) names.insert(entrant.name);
  for (const auto& rejected : setup.rejected) names.insert(rejected.name);
  return names;
}

// `joined` has the shards so far, and no shard of its own.
std::optional<std::string> misfit(store::Setup shard, const store::Setup& joined) {
  shard.shard.reset();
  if (auto difference = shard.difference_from(joined, "The other")) {
    if (shard.terms() != joined.terms() || shard.seed == joined.seed) return difference;
    return *difference +
           fmt::format(
               " Without a configured one, the two were begun with other bots, or did not share "
               "the file results/{}. Remove all the shards' files first. If the machines share no "
               "folder, give each shard the same secret --seed.",
               runner::shard_secret_name);
  }
  if (shard.deals != joined.deals) return "It was begun by another version of the arena.";
  if (shard.stages != joined.stages) return "It has other stages, or another number of games.";
  if (shard.game.edition() != joined.game.edition()) return "It has another build of the game.";
  std::vector<std::string> odd;
  std::ranges::set_symmetric_difference(entered_names(shard), entered_names(joined),
                                        std::back_inserter(odd));
  if (!odd.empty()) return "Only one of them has the entrant " + in_quotes(odd[0]) + ".";
  for (const auto& entrant : shard.field) {
    const auto* known = joined.entrant_named(entrant.name);
    if (known != nullptr && (joined.player_key(*known) != joined.player_key(entrant) ||
                             known->house != entrant.house)) {
      return "It has another build of " + in_quotes(entrant.name) + ".";
    }
  }
  return std::nullopt;
}

// The shards, once they have been found to fit.
class Shards {
 public:
  void add(const path& file) {
    const Results results(file, Results::Access::read);
    const auto& setup = results.setup();
    const auto name = in_quotes(file.string());
    if (!setup.shard)
      throw InputError(name + " is not a shard. Name files that `run --shard` wrote.");
    if (files_.empty()) {
      setup_ = setup;
      setup_.shard.reset();
      count_ = setup.shard->count;
    } else if (const auto reason =
                   setup.shard->count != count_
                       ? "It is one of " + counted(setup.shard->count, "shard") + "."
                       : misfit(setup, setup_)) {
      throw InputError(name + " is not of the same contest as " +
                       in_quotes(files_.begin()->second.string()) + ".\n" + *reason +
                       "\nRun every shard with the same configuration, bots and arena.");
    }
    if (const auto [earlier, is_new] = files_.emplace(setup.shard->index, file); !is_new) {
      throw InputError(name + " and " + in_quotes(earlier->second.string()) + " are both shard " +
                       setup.shard->text() + ". Leave one out.");
    }
    store::for_each_game(results, false, {}, [&](const contest::Round& round) {
      if (!results.missing_games(round).empty())
        unfinished_.push_back(setup.shard->text() + " in " + name);
    });
    take_findings(setup);
  }

  void check_whole() const {
    std::vector<std::string> missing;
    for (std::int64_t index = 1; index <= count_; ++index) {
      if (!files_.contains(index)) missing.push_back(contest::Shard{index, count_}.text());
    }
    std::vector<std::string> lacks;
    if (!missing.empty()) lacks.push_back("missing: " + listed(missing, 100));
    if (!unfinished_.empty()) lacks.push_back("not finished: " + listed(unfinished_, 100));
    if (lacks.empty()) return;
    throw InputError("some shards are " + joined(lacks, ", and some are ") +
                     ". Run each with its --shard, and merge again.");
  }

  const store::Setup& setup() const { return setup_; }
  const std::map<std::int64_t, path>& files() const { return files_; }
  std::vector<std::string> warnings() const {
    if (disputed_.empty()) return {};
    return {"only some shards admitted " + listed({disputed_.begin(), disputed_.end()}) +
            ". What one shard rejects is rejected, and its games are left out."};
  }

 private:
  // What a check finds can depend on the machine. The worst finding stands.
  void take_findings(const store::Setup& shard) {
    for (const auto& rejected : shard.rejected) {
      if (std::erase_if(setup_.field, [&](const auto& one) { return one.name == rejected.name; }) >
          0) {
        disputed_.insert(in_quotes(rejected.name));
        setup_.rejected.push_back(rejected);
        // It tells which files were rejected.
        const auto kept =
            std::ranges::find(setup_.entry_reports, rejected.name, &store::EntryReport::name);
        const auto* theirs = shard.entry_report_of(rejected.name);
        if (kept != setup_.entry_reports.end() && theirs != nullptr) *kept = *theirs;
      }
    }
    std::ranges::sort(setup_.rejected, {}, &store::Finding::name);
    for (const auto& entrant : shard.field) {
      if (setup_.entrant_named(entrant.name) == nullptr) disputed_.insert(in_quotes(entrant.name));
    }
    for (auto& entrant : setup_.field) {
      const auto& there = *shard.entrant_named(entrant.name);
      if (!entrant.nondeterminism) entrant.nondeterminism = there.nondeterminism;
      if (was_caught(there)) entrant.profile = there.profile;
    }
  }

  store::Setup setup_;
  std::int64_t count_ = 0;
  std::map<std::int64_t, path> files_;
  std::vector<std::string> unfinished_;
  std::set<std::string> disputed_;
};

void copy_games(const Results& shard, Results& merged) {
  // By the shard's entrants. One that another shard caught sharing has no games here that count.
  std::vector<std::optional<contest::EntrantId>> ids;
  const auto& field = merged.setup().field;
  for (const auto& entrant : shard.setup().field) {
    const auto* known = merged.setup().entrant_named(entrant.name);
    const bool shared = entrant.profile && entrant.profile->can_share();
    ids.emplace_back();
    if (known != nullptr && !(shared && was_caught(*known))) ids.back() = known - field.data();
  }
  std::vector<store::StoredGame> batch;
  std::size_t bytes = 0;
  store::for_each_game(shard, true, [&](const auto& /*place*/, store::StoredGame& game) {
    for (auto& entrant : game.slot.entrants) {
      if (!ids[entrant]) return;
      entrant = *ids[entrant];
    }
    bytes += sizeof game + game.record.moves.size();
    batch.push_back(std::move(game));
    if (bytes < 16 * mebibyte) return;
    merged.add(std::exchange(batch, {}));
    bytes = 0;
  });
  merged.add(batch);
}

}  // namespace

runner::ContestResult merge_shards(const std::vector<path>& files, const path& out,
                                   const AttachmentMover& move_attachment,
                                   const runner::Progress& progress) {
  Shards shards;
  for (const auto& file : files) shards.add(file);
  shards.check_whole();

  Results merged(out, Results::Access::write);
  auto setup = shards.setup();
  merged.continue_with(setup);
  if (setup.deals != shards.setup().deals) {
    throw InputError(
        in_quotes(out.string()) +
        " was begun by another version of the arena than the shards, and is left as it "
        "is. Choose another --out.");
  }
  {
    // The setup began as this one's, so it holds all the plugins.
    const Results first(files.front(), Results::Access::read);
    merged.attach(
        move_attachment(first.attachment(), files.front().parent_path(), out.parent_path()));
    merged.set_setup(setup, [&](const Hash& hash) { return first.plugin_bytes(hash); });
  }
  for (const auto& [index, file] : shards.files()) {
    copy_games(Results(file, Results::Access::read), merged);
    progress("Merging", static_cast<double>(index), static_cast<double>(files.size()));
  }
  return {out, store::summarise(merged), 0, shards.warnings()};
}

}  // namespace arena::results
