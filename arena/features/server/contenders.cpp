#include "features/server/contenders.hpp"

#include <algorithm>

#include "base/unicode.hpp"
#include "engine/runner/check.hpp"
#include "engine/runner/entries.hpp"
#include "engine/runner/field.hpp"

namespace arena::server {

void Lineup::enter(store::Results& results, store::Setup setup, const plugin::Rules& rules) {
  std::ranges::sort(contenders, {}, [](const Contender& one) { return one.entrant.name; });
  for (const auto& contender : contenders) setup.field.push_back(contender.entrant);
  setup.rejected = rejected;
  if (results.has_setup()) setup.deals = results.setup().deals;
  runner::adopt(results, setup, rules, contestants());
}

std::vector<referee::Contestant> Lineup::contestants() const {
  std::vector<referee::Contestant> all;
  all.reserve(contenders.size());
  for (const auto& contender : contenders) all.push_back(contender.contestant);
  return all;
}

bool Residents::has(std::string_view name) const {
  const auto is_it = [wanted = likeness_of_name(name)](const std::string& one) {
    return likeness_of_name(one) == wanted;
  };
  return std::ranges::any_of(ladder.contenders,
                             [&](const auto& one) { return is_it(one.entrant.name); }) ||
         std::ranges::any_of(ladder.rejected, is_it, &store::Finding::name);
}

Residents admit_residents(const ServerContext& context, const store::Results& earlier,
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
    runner::refuse_two_meanings_in(plan, admission::Kind::bot, bot, machine);
    auto entry = admission::entry_for(machine.catalogue, bot);
    while (entries.in_folder.contains(entry.name)) entry.name += "#2";
    if (std::ranges::count(entries.all, entry.name, &admission::Entry::name) == 0) {
      only_on_ladder.insert(entry.name);
      entries.all.push_back(std::move(entry));
    }
  }
  const admission::TrialTerms terms{*context.rules, plan.limits};
  auto candidates = runner::load_bots(entries.all, plan, terms, machine, progress);
  if (plan.bots.empty()) runner::drop_unfit_house_bots(entries, candidates);
  runner::take_over_admissions(candidates, earlier, context.ladder);
  runner::check_loaded(candidates, plan, terms, machine, progress);

  Residents residents{{}, {}, runner::warnings_on_entries(plan, candidates, machine)};
  for (const auto& candidate : candidates) {
    const auto& name = candidate.entry.name;
    const bool in_finals = !only_on_ladder.contains(name);
    if (candidate.fault) {
      const auto finding = store::finding_of(name, *candidate.fault);
      residents.warnings.push_back(in_quotes(name) + " is rejected: " + finding.verdict + "\n" +
                                   finding.detail);
      residents.ladder.rejected.push_back(finding);
      if (in_finals) residents.finals.rejected.push_back(finding);
      continue;
    }
    Contender contender{runner::entrant_of(candidate), candidate.contestant};
    contender.entrant.role =
        only_on_ladder.contains(name) ? contest::Role::house_bot : entries.role_of(name);
    residents.ladder.contenders.push_back(contender);
    contender.entrant.house = entries.house.contains(name);
    if (in_finals) residents.finals.contenders.push_back(contender);
  }
  return residents;
}

void add_uploads(Lineup& lineup, const std::map<std::string, UploadId>& uploads,
                 const ServerContext& context, const Ledger& ledger) {
  std::vector<admission::Entry> entries;
  std::map<std::string, store::Entrant> as_checked;
  for (const auto& [name, upload] : uploads) {
    auto admitted = ledger.admitted(upload);
    as_checked[name] = admitted.entrant;
    entries.push_back({.name = name,
                       .path = {},
                       .stored = std::make_shared<const plugin::Snapshot>(
                           plugin::Snapshot::of_bytes(std::move(admitted.library)))});
  }
  for (auto& candidate : runner::load_bots(
           entries, context.plan, {*context.rules, context.plan.limits}, context.machine)) {
    const auto& name = candidate.entry.name;
    if (candidate.fault) {
      lineup.rejected.push_back(store::finding_of(name, *candidate.fault));
      continue;
    }
    const auto& checked = as_checked.at(name);
    candidate.recipe = checked.content;
    candidate.manner = checked.manner;
    candidate.contestant.profile = checked.profile;
    auto entrant = runner::entrant_of(candidate);
    entrant.nondeterminism = checked.nondeterminism;
    lineup.contenders.push_back({entrant, candidate.contestant, uploads.at(name)});
  }
}

}  // namespace arena::server
