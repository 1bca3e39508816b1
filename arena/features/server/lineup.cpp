#include "features/server/lineup.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "engine/plugin/file_kind.hpp"
#include "engine/runner/check.hpp"
#include "engine/runner/contest_setup.hpp"
#include "engine/runner/entries.hpp"

namespace arena::server {

void Lineup::enter(store::Results& results, store::Setup setup, const plugin::Rules& rules) {
  std::ranges::sort(bots, {}, [](const LoadedBot& one) { return one.entrant.name; });
  for (const auto& loaded : bots) setup.field.push_back(loaded.entrant);
  setup.rejected = rejected;
  if (results.has_setup()) setup.deals = results.setup().deals;
  runner::store_setup(results, setup, rules, contestants());
}

std::vector<referee::Contestant> Lineup::contestants() const {
  std::vector<referee::Contestant> all;
  all.reserve(bots.size());
  for (const auto& loaded : bots) all.push_back(loaded.contestant);
  return all;
}

bool ConfiguredBots::has(std::string_view name) const {
  const auto is_it = [wanted = name_key(name)](const std::string& one) {
    return name_key(one) == wanted;
  };
  return std::ranges::any_of(ladder.bots,
                             [&](const auto& one) { return is_it(one.entrant.name); }) ||
         std::ranges::any_of(ladder.rejected, is_it, &store::Finding::name);
}

ConfiguredBots load_configured_bots(const ServerContext& context, const store::Results& earlier,
                                    const runner::Progress& progress) {
  const auto& plan = context.plan;
  const auto& machine = context.machine;
  auto entries =
      runner::gather_entries(plan, context.finals, context.folder.parent_path(), machine);
  std::erase_if(entries.all, [&](const admission::Entry& entry) {
    std::error_code not_there;
    return std::filesystem::equivalent(entry.path, context.folder, not_there);
  });
  std::set<std::string> only_on_ladder;
  for (const auto& bot : context.settings.ladder_house) {
    runner::refuse_ambiguous_name_in(plan, admission::Kind::bot, bot, machine);
    auto entry = admission::entry_for(machine.catalogue, bot);
    while (entries.in_folder.contains(entry.name)) entry.name += "#2";
    if (std::ranges::count(entries.all, entry.name, &admission::Entry::name) == 0) {
      only_on_ladder.insert(entry.name);
      entries.all.push_back(std::move(entry));
    }
  }
  const admission::TrialTerms terms{*context.rules, plan.limits};
  auto candidates = runner::load_bots(entries.all, plan, terms, machine, progress);
  if (plan.bots.empty()) runner::drop_incompatible_house_bots(entries, candidates);
  runner::reuse_passed_checks(candidates, earlier, context.ladder);
  runner::check_loaded(candidates, plan, terms, machine, progress);

  ConfiguredBots configured{{}, {}, runner::warnings_on_entries(plan, candidates, machine)};
  for (const auto& candidate : candidates) {
    const auto& name = candidate.entry.name;
    const bool in_finals = !only_on_ladder.contains(name);
    if (candidate.fault) {
      const auto finding = store::finding_of(name, *candidate.fault);
      configured.warnings.push_back(
          fmt::format("{} is rejected: {}\n{}", in_quotes(name), finding.verdict, finding.detail));
      configured.ladder.rejected.push_back(finding);
      if (in_finals) configured.finals.rejected.push_back(finding);
      continue;
    }
    LoadedBot loaded{runner::entrant_of(candidate), candidate.contestant};
    loaded.entrant.role =
        only_on_ladder.contains(name) ? contest::Role::house_bot : entries.role_of(name);
    configured.ladder.bots.push_back(loaded);
    loaded.entrant.house = entries.house.contains(name);
    if (in_finals) configured.finals.bots.push_back(loaded);
  }
  return configured;
}

void add_stand_ins(ConfiguredBots& configured, const ServerContext& context,
                   const runner::Progress& progress) {
  const admission::TrialTerms terms{*context.rules, context.plan.limits};
  auto bots = runner::load_bots(context.usual_house_bots(), context.plan, terms, context.machine);
  runner::check_loaded(bots, context.plan, terms, context.machine, progress);
  std::erase_if(bots, [](const auto& bot) { return bot.fault.has_value(); });
  if (bots.empty())
    throw InputError("--rehearse", "no house bot can play under these rules and limits.");
  for (std::int64_t index = 0; index < context.settings.rehearsal; ++index) {
    // The strongest come first, so that a small rehearsal has games worth watching.
    const auto& bot = bots[bots.size() - 1 - index % bots.size()];
    LoadedBot stand_in{runner::entrant_of(bot), bot.contestant};
    stand_in.entrant.name = stand_in.contestant.name =
        fmt::format("{} no. {}", bot.entry.name, index + 1);
    configured.ladder.bots.push_back(stand_in);
    configured.finals.bots.push_back(stand_in);
  }
  contest::check_size(context.finals.stages, std::ssize(configured.finals.bots), 0,
                      context.rules->seats());
}

void add_uploads(Lineup& lineup, const std::map<std::string, UploadId>& uploads,
                 const ServerContext& context, const ServerDatabase& database, bool needs_all) {
  std::vector<admission::Entry> entries;
  std::map<std::string, store::Entrant> as_checked;
  for (const auto& [name, upload] : uploads) {
    auto accepted = database.accepted(upload);
    if (const auto reason = plugin::why_for_another_machine(accepted.library)) {
      throw MachineError(fmt::format("the upload of {} {}", in_quotes(name), *reason));
    }
    as_checked[name] = accepted.entrant;
    entries.push_back({.name = name,
                       .path = {},
                       .stored = std::make_shared<const plugin::Snapshot>(
                           plugin::Snapshot::of_bytes(std::move(accepted.library)))});
  }
  auto candidates = runner::load_bots(entries, context.plan, {*context.rules, context.plan.limits},
                                      context.machine, {}, {.allows_undecided = !needs_all});
  admission::require_decided(candidates);
  for (auto& candidate : candidates) {
    const auto& name = candidate.entry.name;
    if (candidate.fault) {
      lineup.rejected.push_back(store::finding_of(name, *candidate.fault));
      continue;
    }
    const auto& checked = as_checked.at(name);
    candidate.recipe = checked.content;
    candidate.play_hash = checked.play_hash;
    candidate.set_profile(checked.profile.value());
    auto entrant = runner::entrant_of(candidate);
    entrant.nondeterminism = checked.nondeterminism;
    lineup.bots.push_back({entrant, candidate.contestant, uploads.at(name)});
  }
}

}  // namespace arena::server
