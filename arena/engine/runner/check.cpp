#include "engine/runner/check.hpp"

#include <fmt/core.h>

#include "base/unicode.hpp"
#include "base/words.hpp"
#include "engine/admission/game_folder.hpp"

namespace arena::runner {
namespace {

// Returns the name of a plugin as one would type it in a command.
std::string command_line_name(const std::filesystem::path& path, bool shipped) {
  if (shipped) return path.stem();
  return path.native().starts_with('-') ? "./" + path.native() : path.native();
}

std::string command_line_entry(const admission::Entry& entry) {
  auto text = command_line_name(entry.path, entry.house);
  char separator = ':';
  for (const auto& assignment : entry.assignments) {
    text += fmt::format("{}{}={}", std::exchange(separator, ','), assignment.key, assignment.value);
  }
  return text;
}

// Returns the flags that repeat a check. They never hold the contest's secret seed.
std::string flags_of_check(const Plan& plan, const admission::TrialTerms& terms,
                           const admission::Catalogue& catalogue) {
  const auto game = catalogue.locate(admission::Kind::game, plan.game.value());
  auto text = " --game " + shell_word(command_line_name(game.path, game.shipped) + game.parameters);
  for (const auto& setting : plan.game_settings) {
    text += " --set " + shell_word(setting.key + "=" + setting.value);
  }
  const auto add = [&](const char* flag, const std::string& value, const std::string& usual) {
    if (value != usual) text += flag + shell_word(value);
  };
  add(" --seed=", terms.seed, admission::default_trial_seed);
  text += flags_for(terms.limits);
  add(" --determinism ", contest::determinism_names.at(static_cast<int>(terms.limits.determinism)),
      contest::determinism_names[0]);
  add(" --c-flags=", compile::flags_text(plan.compiling.c_flags), "");
  add(" --cpp-flags=", compile::flags_text(plan.compiling.cpp_flags), "");
  add(" --rust-flags=", compile::flags_text(plan.compiling.rust_flags), "");
  return text;
}

}  // namespace

std::string flags_for(const contest::Limits& limits) {
  std::string text;
  const auto add = [&](const char* flag, const std::string& value, const std::string& usual) {
    if (value != usual) text += fmt::format(" --{} {}", flag, value);
  };
  const contest::Limits usual;
  add("move-time", duration_text(limits.move_time), duration_text(usual.move_time));
  add("first-move-time", duration_text(limits.first_move_time()),
      duration_text(limits.usual_first_move_time()));
  add("game-time", duration_text(limits.game_time), duration_text(usual.game_time));
  add("load-time", duration_text(limits.load_time), duration_text(usual.load_time));
  add("python-time-factor", limits.python_time_factor(), usual.python_time_factor());
  add("memory", size_text(limits.memory), size_text(usual.memory));
  add("work-budget", std::to_string(limits.work_budget), std::to_string(usual.work_budget));
  return text;
}

compile::Options compiling_for(const Plan& plan, const plugin::Rules& rules,
                               const admission::Catalogue& catalogue) {
  auto options = plan.compiling;
  options.game_headers =
      shared_headers_of(catalogue.locate(admission::Kind::game, plan.game.value()), rules);
  return options;
}

std::vector<admission::Entry> named_entries(const Plan& plan,
                                            const admission::Catalogue& catalogue) {
  std::vector<admission::Entry> entries;
  entries.reserve(plan.bots.size());
  for (const auto& bot : plan.bots) entries.push_back(admission::entry_for(catalogue, bot));
  admission::number_equal_names(entries);
  return entries;
}

std::vector<admission::Candidate> load_bots(const std::vector<admission::Entry>& entries,
                                            const Plan& plan, const admission::TrialTerms& terms,
                                            const Machine& machine, const Progress& progress,
                                            admission::CheckOptions options) {
  const auto compiler = machine.compiler(compiling_for(plan, terms.rules, machine.catalogue));
  return admission::load_entries(
      machine.jail, compiler, entries, terms, parallelism_of(machine, progress),
      [&](double done) {
        if (progress) progress({"Loading", done, static_cast<double>(entries.size())});
      },
      options);
}

void check_loaded(std::vector<admission::Candidate>& candidates, const Plan& plan,
                  const admission::TrialTerms& terms, const Machine& machine,
                  const Progress& progress, admission::CheckOptions options) {
  admission::check_candidates(
      machine.jail, candidates, terms, parallelism_of(machine, progress),
      [&](double done) {
        progress({"Checking", done, static_cast<double>(candidates.size())});
      },
      options);
  const auto flags = flags_of_check(plan, terms, machine.catalogue);
  for (auto& candidate : candidates) {
    auto& found = candidate.fault ? candidate.fault : candidate.warning;
    // If `when` is empty, the bot never ran.
    if (!found || found->when.empty()) continue;
    found->notes.push_back(printable(fmt::format(
        "See it again: arena check {}{}", shell_word(command_line_entry(candidate.entry)), flags)));
  }
}

CheckResult check_bots(const Plan& plan, const Machine& machine, const Progress& progress) {
  const auto rules = machine.catalogue.load_rules(plan.game.value(), plan.game_settings);
  const admission::TrialTerms terms{*rules, plan.limits,
                                    plan.seed.value_or(admission::default_trial_seed)};
  const admission::CheckOptions options{.allows_undecided = true};
  auto candidates =
      load_bots(named_entries(plan, machine.catalogue), plan, terms, machine, progress, options);
  check_loaded(candidates, plan, terms, machine, progress, options);
  auto undecided = admission::undecided_checks(candidates);
  std::erase_if(candidates, [](const auto& candidate) { return candidate.is_undecided; });
  return {plan.limits, std::move(candidates), std::move(undecided)};
}

}  // namespace arena::runner
