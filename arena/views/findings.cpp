#include "views/findings.hpp"

#include <fmt/core.h>

#include "base/unicode.hpp"
#include "base/words.hpp"
#include "engine/plugin/file_kind.hpp"

namespace arena::views {
namespace {

// A bot gets a warning above this part of a limit, because another machine can be that much slower.
constexpr double close_to_a_limit = 0.6;

struct LimitUse {
  const char* name;
  std::string used;
  std::string limit;
  double part;
  bool is_thinking = false;
};

LimitUse time_use(const char* name, Duration used, Duration limit, bool is_thinking = true) {
  return {name, measured_text(used), duration_text(limit),
          std::chrono::duration<double>(used) / limit, is_thinking};
}

std::vector<LimitUse> uses_of_limits(const admission::Candidate& candidate,
                                     const contest::Limits& of_contest) {
  const auto& used = candidate.usage.value();
  const auto limits = of_contest.for_language(candidate.contestant.program.language());
  const auto memory = static_cast<double>(used.memory);
  return {time_use("first move", used.first_move_time, limits.first_move_time()),
          time_use("slowest move", used.move_time, limits.move_time),
          time_use("slowest game", used.game_time, limits.game_time),
          time_use("loading", used.load_time, limits.load_time, /*is_thinking=*/false),
          {"peak memory", measured_size_text(used.memory), size_text(limits.memory),
           memory / static_cast<double>(limits.memory)}};
}

bool is_timed(const admission::Candidate& candidate) {
  return !candidate.fault && candidate.contestant.profile &&
         candidate.contestant.profile->is_timed();
}

store::Finding with_compiler_warnings(const admission::Candidate& candidate,
                                      const contest::Limits& limits) {
  auto finding = finding_of(candidate, limits);
  if (!candidate.compiler_warnings.empty())
    finding.detail += "\nThe compiler warned:\n" + candidate.compiler_warnings;
  return finding;
}

std::string why_games_cannot_share(const admission::Candidate& candidate) {
  const auto& imports = candidate.contestant.program.library->imports();
  if (imports.language == plugin::Language::python) {
    return fmt::format(
        "\nIts games cannot share a process, because {}. That is legal, but slower.",
        candidate.why_solo.empty() ? "one game might affect another" : candidate.why_solo);
  }
  if (imports.stateful_import) {
    return fmt::format(
        "\nIts games cannot share a process, because it uses {}, through which one game might "
        "affect another. That is legal, but slower.\nFor faster matches, do without that.",
        *imports.stateful_import);
  }
  return "\nIts games cannot share a process, most likely because it seeds a global variable from "
         "a "
         "clock or the system, or uses memory outside its variables. That is legal, but slower."
         "\nFor faster matches, keep all that it remembers in its state or class.";
}

// Returns what could still go wrong for a bot that has passed its check.
std::vector<std::string> warnings_of(const admission::Candidate& candidate,
                                     const contest::Limits& limits) {
  if (!candidate.usage) return {};
  std::vector<std::string> warnings;
  for (const auto& use : uses_of_limits(candidate, limits)) {
    // A timed bot is meant to use its time, and takes no longer on a slower machine.
    if (use.part <= close_to_a_limit || (use.is_thinking && is_timed(candidate))) continue;
    warnings.push_back(
        fmt::format("Its {} is close to the limit, at {:.0f}%. Leave a margin for other opponents "
                    "and machines.",
                    use.name, 100 * use.part));
  }
  if (candidate.ignores_sources) {
    warnings.emplace_back(
        "Its library plays, and not its sources, which have no ARENA_BOT line. Remove the library "
        "to have them compiled.");
  }
  warnings.insert(warnings.end(), candidate.cautions.begin(), candidate.cautions.end());
  if (candidate.warning) {
    warnings.push_back("It is nondeterministic, so its results are not reproducible.\n" +
                       candidate.warning->account());
  }
  return warnings;
}

}  // namespace

store::Finding finding_of(const admission::Candidate& candidate, const contest::Limits& limits) {
  const auto& name = candidate.entry.name;
  if (candidate.fault) return finding_of(name, *candidate.fault);
  if (!candidate.usage) return finding_of(name, {sim::Verdict::ok, "It loads."});
  auto detail = fmt::format("It loads, plays legally{} and keeps to its limits:",
                            candidate.warning || is_timed(candidate) ? "" : ", is deterministic");
  for (const auto& use : uses_of_limits(candidate, limits)) {
    detail += fmt::format("\n  {:<12} {:>9} of {}", use.name, use.used, use.limit);
  }
  if (is_timed(candidate)) detail += fmt::format("\n{}", timed_bot_text);
  const auto& bot = candidate.contestant.program;
  if (bot.python) detail += fmt::format("\nIt played with {}.", bot.python->interpreter->text());
  std::vector<std::string> data;
  for (const auto& item : bot.library->data().items()) {
    if (!item.is_folder && !plugin::is_python_name(item.path)) data.push_back(item.path);
  }
  if (!data.empty()) detail += fmt::format("\nIts data files: {}.", listed(data, 5));
  for (const auto& warning : warnings_of(candidate, limits)) detail += "\nWarning: " + warning;
  if (candidate.contestant.profile->sharing == referee::Sharing::unsafe) {
    detail += why_games_cannot_share(candidate);
  }
  return finding_of(name, {sim::Verdict::ok, detail});
}

std::string finding_text(const store::Finding& finding, const Palette& palette) {
  const auto ink = finding.verdict == name_of(sim::Verdict::ok) ? TextStyle::good : TextStyle::bad;
  return fmt::format("{}: {}\n  {}\n", palette.paint(printable(finding.name), TextStyle::bold),
                     palette.paint(printable(finding.verdict), ink),
                     printable_lines(finding.detail, "\n  "));
}

std::string findings_text(std::string_view label, const std::vector<store::Finding>& findings,
                          const Palette& palette) {
  std::string text;
  for (const auto& finding : findings) {
    text += fmt::format("\n{} {}", label, finding_text(finding, palette));
  }
  return text;
}

Json finding_json(const store::Finding& finding) {
  return {{"name", finding.name}, {"verdict", finding.verdict}, {"detail", finding.detail}};
}

std::string check_text(const runner::CheckResult& checked, const Palette& palette) {
  std::string text;
  for (const auto& bot : checked.bots) {
    text += finding_text(with_compiler_warnings(bot, checked.limits), palette);
  }
  return text;
}

Json check_json(const runner::CheckResult& checked) {
  Json bots = Json::array();
  for (const auto& bot : checked.bots) {
    bots.push_back(finding_json(with_compiler_warnings(bot, checked.limits)));
    bots.back()["timed"] = is_timed(bot);
    if (!bot.usage) continue;
    bots.back().update({{"slowest_move", seconds_in(bot.usage->move_time)},
                        {"first_move", seconds_in(bot.usage->first_move_time)},
                        {"peak_memory", bot.usage->memory},
                        {"warnings", warnings_of(bot, checked.limits)}});
  }
  return {{"bots", bots}};
}

}  // namespace arena::views
