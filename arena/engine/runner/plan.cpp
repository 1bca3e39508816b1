#include "engine/runner/plan.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"

namespace arena::runner {
namespace {

using Text = std::string_view;

std::string short_text(Text text) {
  constexpr std::size_t longest = 1000;
  if (text.size() > longest) {
    throw InputError("it is longer than the limit of " + counted(longest, "byte") +
                     ". Shorten it.");
  }
  return normalised(text);
}

Duration time_limit(Text text) {
  return parse_duration(text, std::chrono::milliseconds(1), std::chrono::hours(24));
}

std::string one_of(Text noun, Text text, const std::vector<std::string>& choices) {
  auto choice = lower_case(trimmed(text));
  if (std::ranges::count(choices, choice) == 0) throw InputError(unknown_word(noun, text, choices));
  return choice;
}

void read_seed(Plan& plan, Text text) {
  // Most likely a shell variable that was not set, which would make a guessable seed.
  if (text.empty()) throw InputError("it is empty. Give a number or a text, or leave it out.");
  plan.seed = short_text(text);
}

void read_format(Plan& plan, Text text) {
  const auto& names = contest::format_names();
  plan.tournament.format = static_cast<contest::Format>(
      std::ranges::find(names, one_of("format", text, names)) - names.begin());
}

constexpr PlanKey keys[] = {
    {"", "name", [](Plan& plan, Text text) { plan.name = short_text(text); }},
    {"", "seed", read_seed},
    {"tournament", "format", read_format},
    {"tournament", "games",
     [](Plan& plan, Text text) {
       plan.tournament.games = parse_count(text, 1, contest::most_games);
     }},
    {"tournament", "swiss_rounds",
     [](Plan& plan, Text text) {
       plan.tournament.swiss_rounds = parse_count(text, 1, contest::most_entrants);
     }},
    {"stage", "best",
     [](Plan& plan, Text text) {
       plan.tournament.best = parse_count(text, 1, contest::most_entrants);
     }},
    {"tournament", "record",
     [](Plan& plan, Text text) {
       plan.record_moves = one_of("value", text, {"moves", "none"}) == "moves";
     }},
    {"limits", "move_time",
     [](Plan& plan, Text text) { plan.limits.move_time = time_limit(text); }},
    {"limits", "game_time",
     [](Plan& plan, Text text) { plan.limits.game_time = time_limit(text); }},
    {"limits", "load_time",
     [](Plan& plan, Text text) { plan.limits.load_time = time_limit(text); }},
    {"limits", "memory",
     [](Plan& plan, Text text) {
       plan.limits.memory = parse_size(text, 4 * mebibyte, contest::most_memory);
     }},
    {"limits", "work_budget",
     [](Plan& plan, Text text) {
       plan.limits.work_budget = parse_count(text, 1, 1'000'000'000'000);
     }},
    {"limits", "compile_time",
     [](Plan& plan, Text text) { plan.compiling.time = time_limit(text); }},
    {"limits", "compile_memory",
     [](Plan& plan, Text text) {
       plan.compiling.memory = parse_size(text, 64 * mebibyte, contest::most_memory);
     }},
    {"compile", "c_flags",
     [](Plan& plan, Text text) { plan.compiling.c_flags = compile::split_flags(text); }},
    {"compile", "cpp_flags",
     [](Plan& plan, Text text) { plan.compiling.cpp_flags = compile::split_flags(text); }},
    {"compile", "rust_flags",
     [](Plan& plan, Text text) { plan.compiling.rust_flags = compile::split_flags(text); }},
    {"limits", "determinism",
     [](Plan& plan, Text text) {
       const bool warn = one_of("value", text, {"require", "warn"}) == "warn";
       plan.limits.determinism = warn ? contest::Determinism::warn : contest::Determinism::require;
     }},
};

}  // namespace

std::span<const PlanKey> plan_keys() { return keys; }

std::vector<contest::Stage> stages_of(const Plan& plan) {
  auto stages = plan.stages.empty() ? std::vector{plan.tournament} : plan.stages;
  for (auto& stage : stages) {
    if (stage.games == 0) stage.games = plan.tournament.games;
    if (stage.swiss_rounds == 0) stage.swiss_rounds = plan.tournament.swiss_rounds;
    if (stage.format != contest::Format::swiss) stage.swiss_rounds = 0;
  }
  return stages;
}

referee::Pace pace_of(const Machine& machine, const Progress& progress) {
  auto pace = machine.pace;
  if (progress) pace.patience.progress = std::bind_front(progress, "Waiting for a quiet machine");
  return pace;
}

Machine without_waiting(Machine machine) {
  machine.pace.patience.time = {};
  return machine;
}

}  // namespace arena::runner
