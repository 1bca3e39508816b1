#include "features/classroom/likeness.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "base/temporary_folder.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "common/starters/starter.hpp"
#include "engine/admission/admission.hpp"
#include "engine/jail/compile/toolchain.hpp"
#include "engine/runner/listing.hpp"
#include "engine/runner/stored_plugins.hpp"
#include "features/classroom/meetings.hpp"

namespace arena::classroom {
namespace {

constexpr std::size_t max_pairs_shown = 40;

std::vector<NameGroup> equal_entries(const store::Setup& setup, const Files& starters) {
  std::set<Hash> starter_hashes;
  for (const auto& file : starters) starter_hashes.insert(compile::code_hash_of({file}));
  NameGroup unchanged{unchanged_starter, {}};
  std::map<Hash, std::vector<std::string>> by_code;
  std::map<Hash, std::vector<std::string>> by_play;
  for (const auto& report : setup.entry_reports) {
    if (!report.code_hash) continue;
    if (starter_hashes.contains(*report.code_hash)) {
      unchanged.names.push_back(report.name);
      continue;
    }
    by_code[*report.code_hash].push_back(report.name);
    const auto* entrant = setup.entrant_named(report.name);
    if (entrant != nullptr && !entrant->nondeterminism && !entrant->is_timed())
      by_play[entrant->play_hash].push_back(report.name);
  }
  std::vector<NameGroup> groups;
  for (const auto& [code, names] : by_code) {
    if (names.size() > 1) groups.push_back({same_code, names});
  }
  for (const auto& [play, names] : by_play) {
    if (names != by_code[setup.entry_report_of(names[0])->code_hash.value()] && names.size() > 1)
      groups.push_back({same_play, names});
  }
  std::ranges::sort(groups, {},
                    [](const NameGroup& group) { return std::tie(group.kind, group.names); });
  if (!unchanged.names.empty()) groups.push_back(unchanged);
  return groups;
}

class ClassSurvey {
 public:
  ClassSurvey(const store::Results& results, const plugin::Rules& rules,
              const runner::Machine& machine, const runner::Progress& progress)
      : results_(results), rules_(rules), machine_(machine), progress_(progress) {}

  // Loads only the bots that the cache does not know.
  std::vector<Choices> choices_of(std::span<const store::Entrant> entrants) const {
    std::vector<Choices> all;
    std::vector<store::Entrant> unknown;
    std::vector<std::size_t> places;
    for (const auto& entrant : entrants) {
      auto known = survey_.recall(entrant.plugin, entrant.settings);
      if (!known) {
        unknown.push_back(entrant);
        places.push_back(all.size());
      }
      all.push_back(known.value_or(Choices()));
    }
    if (unknown.empty()) return all;
    auto asked =
        survey_.ask(runner::stored_contestants(results_, unknown, rules_, machine_), progress_);
    for (std::size_t index = 0; index < asked.size(); ++index)
      all[places[index]] = std::move(asked[index]);
    return all;
  }

  // The known bots are the contest's house bots, the arena's own for this game, and the starters.
  std::vector<Choices> choices_of_known_bots(Files starters) const {
    const auto& setup = results_.setup();
    auto all = choices_of(house_bots_of(setup));
    const auto& catalogue = machine_.catalogue;
    std::set<std::string> names = {
        starters::usual_contest(catalogue, rules_, setup.game.shipped).model};
    for (const auto& bot : runner::list_shipped(machine_).bots) {
      if (plugin::BotDescription{bot.games, {}, {}}.plays(setup.game.name)) names.insert(bot.name);
    }
    names.erase("");
    // The compiled starters all play alike, so the one in C stands for them.
    std::erase_if(starters, [&](const auto& file) {
      return !(file.first == "bot.c" && compile::toolchain_for(compile::Language::c)) &&
             !(file.first == "bot.py" && setup.python);
    });
    const TemporaryFolder folder("the starters");
    write_files(folder.path(), starters);
    std::vector<admission::Entry> entries;
    entries.reserve(names.size() + starters.size());
    for (const auto& name : names)
      entries.push_back(admission::entry_for(catalogue, {"arena:" + name, ""}));
    for (const auto& [name, text] : starters) entries.push_back({name, folder.path() / name});
    std::vector<referee::Contestant> bots;
    for (auto& one : admission::load_entries(machine_.jail, machine_.compiler(), entries,
                                             {rules_, setup.limits}, machine_.parallelism,
                                             [](double) {}, {.allows_undecided = true})) {
      if (!one.fault && !one.is_undecided) bots.push_back(std::move(one.contestant));
    }
    std::ranges::move(survey_.ask(bots, progress_), std::back_inserter(all));
    return all;
  }

 private:
  const store::Results& results_;
  const plugin::Rules& rules_;
  const runner::Machine& machine_;
  const runner::Progress& progress_;
  ChoiceSurvey survey_{rules_, results_.setup().limits, machine_};
};

std::vector<NameGroup> pairs_with_similar_play(const ClassSurvey& survey, const store::Setup& setup,
                                               const std::vector<NameGroup>& groups,
                                               const Files& starters) {
  auto entries = setup.field;
  std::erase_if(entries,
                [&](const auto& one) { return setup.entry_report_of(one.name) == nullptr; });
  if (entries.size() < 2) return {};
  const auto share_a_group = [&](std::size_t one, std::size_t other) {
    return std::ranges::any_of(groups, [&](const NameGroup& group) {
      return std::ranges::binary_search(group.names, entries[one].name) &&
             std::ranges::binary_search(group.names, entries[other].name);
    });
  };
  std::vector<NameGroup> pairs;
  for (const auto& [two, agreement] : similar_pairs(survey.choices_of(entries), share_a_group, [&] {
         return survey.choices_of_known_bots(starters);
       }))
    pairs.push_back({similar_play, {entries[two[0]].name, entries[two[1]].name}, agreement});
  return pairs;
}

}  // namespace

std::vector<NameGroup> similar_entries(const store::Results& results, const store::Setup& setup,
                                       const plugin::Rules& rules, const runner::Machine& machine,
                                       const runner::Progress& progress,
                                       std::vector<std::string>& warnings) {
  const auto starters = starters::bot_files(machine.catalogue, rules, setup.game.shipped);
  auto groups = equal_entries(setup, starters);
  const auto warn = [&](const std::exception& error) {
    warnings.push_back(fmt::format("the bots' moves were not compared.\n{}", error.what()));
  };
  try {
    const auto pairs =
        pairs_with_similar_play({results, rules, machine, progress}, setup, groups, starters);
    groups.insert(std::ranges::find(groups, unchanged_starter, &NameGroup::kind), pairs.begin(),
                  pairs.end());
  } catch (const InputError& error) {
    warn(error);
  } catch (const MachineError& error) {
    warn(error);
  }
  return groups;
}

std::string likeness_text(std::span<const NameGroup> groups) {
  std::string text;
  std::size_t pairs = 0;
  for (const auto& [kind, names, agreement] : groups) {
    const auto who = printable(listed(names, 40));
    if (!agreement) {
      const char* what = kind == unchanged_starter ? "The starter, unchanged"
                         : kind == same_code ? "The same code, apart from comments and spacing"
                                             : "The same moves in every test game";
      text += fmt::format("  {}: {}\n", what, who);
    } else if (++pairs <= max_pairs_shown) {
      text +=
          fmt::format("  The same move in {:.0f}% of {}, where {:.0f}% would be usual: {}\n",
                      std::floor(100 * agreement->share), counted(agreement->positions, "position"),
                      100 * agreement->usual_share, who);
    }
  }
  if (pairs > max_pairs_shown)
    text += fmt::format("  --json lists {} with similar play.\n",
                        counted(pairs - max_pairs_shown, "more pair"));
  if (text.empty()) return text;
  return text +
         "  This is no evidence of copying: a simple strategy is often found twice. It changes no "
         "mark.\n";
}

views::Json group_json(const NameGroup& group) {
  views::Json json = {{"kind", group.kind}, {"names", group.names}};
  if (const auto& agreement = group.agreement) {
    json.update({{"positions", agreement->positions},
                 {"agreement", views::rounded_for_output(agreement->share)},
                 {"usual_agreement", views::rounded_for_output(agreement->usual_share)}});
  }
  return json;
}

}  // namespace arena::classroom
