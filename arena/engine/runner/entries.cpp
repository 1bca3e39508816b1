#include "engine/runner/entries.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "engine/runner/listing.hpp"

namespace arena::runner {
namespace {

using admission::Candidate;

std::vector<admission::Entry> shipped_bots_for(const std::string& game, const Machine& machine) {
  std::vector<admission::Entry> entries;
  for (const auto& bot : list_shipped(machine).bots) {
    if (!plugin::BotDescription{bot.games, {}, {}}.plays(game)) continue;
    entries.push_back(admission::entry_for(machine.catalogue, {bot.name, ""}));
  }
  return entries;
}

}  // namespace

void refuse_ambiguous_name_in(const Plan& plan, admission::Kind kind,
                              const admission::PluginName& mention, const Machine& machine) {
  std::error_code not_there;
  if (plan.folder && std::filesystem::equivalent(plan.folder->base / plan.folder->text,
                                                 mention.base / ".", not_there)) {
    return;
  }
  std::vector<admission::PluginName> others = plan.bots;
  if (plan.folder) others.push_back({plan.folder->text + "/", "", plan.folder->base});
  machine.catalogue.refuse_ambiguous_name(kind, mention, others);
}

void refuse_game_among_entries(const Plan& plan, const Machine& machine) {
  refuse_ambiguous_name_in(plan, admission::Kind::game, plan.game.value(), machine);
  const auto game = machine.catalogue.locate(admission::Kind::game, plan.game.value()).path;
  std::error_code not_there;
  if (plan.folder &&
      std::filesystem::equivalent(game, plan.folder->base / plan.folder->text, not_there)) {
    throw InputError(plan.folder->origin,
                     "the folder of bots is the game's folder too. Move the bots into a subfolder, "
                     "or name the game's file.");
  }
}

Entries gather_entries(const Plan& plan, const store::Setup& setup,
                       const std::filesystem::path& results_folder, const Machine& machine) {
  std::vector<admission::Entry> house_bots;
  contest::check_size({}, std::ssize(plan.bots));
  std::vector left_out = {results_folder};
  for (const auto& bot : plan.bots) {
    refuse_ambiguous_name_in(plan, admission::Kind::bot, bot, machine);
    house_bots.push_back(admission::entry_for(machine.catalogue, bot));
    if (house_bots.back().assignments.empty()) left_out.push_back(house_bots.back().path);
  }
  admission::refuse_equal_names(house_bots);
  const bool has_gauntlet = contest::has_gauntlet(setup.stages);
  if (has_gauntlet && plan.bots.empty()) house_bots = shipped_bots_for(setup.game.name, machine);

  Entries entries;
  auto& all = entries.all;
  if (const auto& folder = plan.folder) {
    all = admission::entries_in(folder->base / folder->text, folder->origin, left_out);
  }
  const auto from_folder = std::ssize(all);
  for (const auto& entry : all) entries.in_folder.insert(entry.name);
  std::ranges::move(house_bots, std::back_inserter(all));
  // If two names are equal, the house bot gets a number. The entrant's name identifies its author.
  admission::number_equal_names(all);
  if (has_gauntlet) {
    for (const auto& entry : std::span(all).subspan(from_folder)) entries.house.insert(entry.name);
  }
  contest::check_size(setup.stages, std::ssize(all), std::ssize(entries.house), setup.game.seats);
  std::ranges::sort(all, {}, &admission::Entry::name);
  return entries;
}

void drop_incompatible_house_bots(const Entries& entries, std::vector<Candidate>& candidates) {
  std::erase_if(candidates, [&](const Candidate& candidate) {
    return entries.house.contains(candidate.entry.name) && candidate.fault &&
           candidate.fault->verdict == sim::Verdict::incompatible;
  });
}

std::vector<std::string> warnings_on_entries(const Plan& plan,
                                             const std::vector<Candidate>& candidates,
                                             const Machine& machine) {
  std::vector<std::string> warnings;
  std::vector<std::string> stale;
  for (const auto& candidate : candidates) {
    if (candidate.ignores_sources) stale.push_back(in_quotes(candidate.entry.name));
  }
  if (!stale.empty()) {
    warnings.push_back(
        fmt::format("a library plays instead of the source beside it, for {}.\nThat source has no "
                    "ARENA_BOT line. Add one, or remove the source.",
                    listed(stale)));
  }
  if (const auto& folder = plan.folder) {
    if (const auto strays = admission::skipped_files_in(folder->base / folder->text);
        !strays.empty()) {
      warnings.push_back(fmt::format(
          "these are no entries, and are passed over: {}.\nAn entry is a .c, .cpp, .rs, .py "
          "or .so file, or a folder. Unpack or rename any that is meant as one.",
          listed(strays)));
    }
  }
  const auto is_source = [](const auto& candidate) { return candidate.recipe.has_value(); };
  if (machine.trusts_sources && std::ranges::any_of(candidates, is_source) &&
      machine.compiler().guard() == compile::Guard::none) {
    warnings.emplace_back(
        "on this machine, a source can include any file that you may read, such as another "
        "entrant's.\n`arena doctor` says how to prevent that.");
  }
  return warnings;
}

}  // namespace arena::runner
