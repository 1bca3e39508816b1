#include "engine/runner/plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <climits>
#include <cmath>

#include "base/error.hpp"
#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"

namespace arena::runner {
namespace {

using Text = std::string_view;

std::string short_text(Text text) {
  constexpr std::size_t max_size = 1000;
  if (text.size() > max_size) {
    throw InputError(
        fmt::format("it is longer than the limit of {}. Shorten it.", counted(max_size, "byte")));
  }
  return normalised(text);
}

Duration time_limit(Text text) {
  return parse_duration(text, std::chrono::milliseconds(1), contest::max_time_limit);
}

std::int64_t percent_of_factor(Text text) {
  const auto factor = parse_number(text);
  if (!factor)
    throw InputError(fmt::format("{} is not a number. Write one as 10 or 2.5.", in_quotes(text)));
  if (*factor < 1 || *factor > contest::max_python_time_factor)
    out_of_range(text, "1", grouped(contest::max_python_time_factor));
  return std::llround(100 * *factor);
}

std::filesystem::path python_named(Text text) {
  if (text.empty() || text.size() > PATH_MAX || text.find('\0') != text.npos)
    throw InputError("it is no path. Name a virtual environment or a Python, or leave it out.");
  return text;
}

std::string one_of(Text noun, Text text, const std::vector<std::string>& choices) {
  auto choice = lower_case(trimmed(text));
  if (std::ranges::count(choices, choice) == 0) throw InputError(unknown_word(noun, text, choices));
  return choice;
}

std::string seed_of(Text text) {
  // An empty seed is easy to guess. Its likely cause is a shell variable that was not set.
  if (text.empty()) throw InputError("it is empty. Give a number or a text, or leave it out.");
  return short_text(text);
}

contest::Format format_of(Text text) {
  const auto& names = contest::format_names();
  return static_cast<contest::Format>(std::ranges::find(names, one_of("format", text, names)) -
                                      names.begin());
}

contest::Determinism determinism_of(Text text) {
  const std::vector<std::string> names(contest::determinism_names.begin(),
                                       contest::determinism_names.end());
  return static_cast<contest::Determinism>(std::ranges::find(names, one_of("value", text, names)) -
                                           names.begin());
}

bool records_moves(Text text) { return one_of("value", text, {"moves", "none"}) == "moves"; }

bool is_true(Text text) { return one_of("value", text, {"true", "false"}) == "true"; }

template <std::int64_t max>
std::int64_t count_up_to(Text text) {
  return parse_count(text, 1, max);
}

template <std::uint64_t min>
std::uint64_t memory_from(Text text) {
  return parse_size(text, min, contest::max_memory);
}

// Parses a value. The returned change stores it in the field that the member pointers lead to.
template <auto parse, auto... members>
PlanChange set(Text text) {
  return [value = parse(text)](Plan& plan) { (plan.*....*members) = value; };
}

using compile::split_flags;
using contest::Limits;
using contest::max_entrants;
using contest::Stage;

constexpr PlanKey keys[] = {
    {"", "name", set<short_text, &Plan::name>},
    {"", "seed", set<seed_of, &Plan::seed>},
    {"tournament", "format", set<format_of, &Plan::tournament, &Stage::format>},
    {"tournament", "games", set<count_up_to<contest::max_games>, &Plan::tournament, &Stage::games>},
    {"tournament", "swiss_rounds",
     set<count_up_to<max_entrants>, &Plan::tournament, &Stage::swiss_rounds>},
    {"tournament", "self_play", set<is_true, &Plan::tournament, &Stage::self_play>},
    {"stage", "best", set<count_up_to<max_entrants>, &Plan::tournament, &Stage::best>},
    {"tournament", "record", set<records_moves, &Plan::record_moves>},
    {"limits", "move_time", set<time_limit, &Plan::limits, &Limits::move_time>},
    {"limits", "first_move_time", set<time_limit, &Plan::limits, &Limits::chosen_first_move_time>},
    {"limits", "game_time", set<time_limit, &Plan::limits, &Limits::game_time>},
    {"limits", "load_time", set<time_limit, &Plan::limits, &Limits::load_time>},
    {"limits", "memory", set<memory_from<4 * mebibyte>, &Plan::limits, &Limits::memory>},
    {"limits", "python_time_factor",
     set<percent_of_factor, &Plan::limits, &Limits::python_time_percent>},
    {"limits", "work_budget",
     set<count_up_to<1'000'000'000'000>, &Plan::limits, &Limits::work_budget>},
    {"limits", "compile_time", set<time_limit, &Plan::compiling, &compile::Options::time>},
    {"limits", "compile_memory",
     set<memory_from<64 * mebibyte>, &Plan::compiling, &compile::Options::memory>},
    {"compile", "c_flags", set<split_flags, &Plan::compiling, &compile::Options::c_flags>},
    {"compile", "cpp_flags", set<split_flags, &Plan::compiling, &compile::Options::cpp_flags>},
    {"compile", "rust_flags", set<split_flags, &Plan::compiling, &compile::Options::rust_flags>},
    {"compile", "python", set<python_named, &Plan::compiling, &compile::Options::python>},
    {"limits", "determinism", set<determinism_of, &Plan::limits, &Limits::determinism>},
};

}  // namespace

std::span<const PlanKey> plan_keys() { return keys; }

const PlanKey& plan_key(std::string_view key) {
  return *std::ranges::find(keys, key, &PlanKey::key);
}

std::vector<contest::Stage> stages_of(const Plan& plan) {
  auto stages = plan.stages.empty() ? std::vector{plan.tournament} : plan.stages;
  for (auto& stage : stages) {
    if (stage.games == 0) stage.games = plan.tournament.games;
    if (stage.swiss_rounds == 0) stage.swiss_rounds = plan.tournament.swiss_rounds;
    if (stage.format != contest::Format::swiss) stage.swiss_rounds = 0;
    stage.self_play = plan.tournament.self_play && !pairs_by_results(stage.format);
  }
  return stages;
}

referee::Parallelism parallelism_of(const Machine& machine, const Progress& progress) {
  auto parallelism = machine.parallelism;
  if (!progress) return parallelism;
  parallelism.retry_policy.progress = [progress](double done, double total) {
    progress({"Waiting for a quiet machine", done, total});
  };
  return parallelism;
}

Machine without_waiting(Machine machine) {
  machine.parallelism.retry_policy.time = {};
  return machine;
}

std::string missing_game_message(const admission::Catalogue& catalogue) {
  return fmt::format("no game is named. Add --game with one of {}, or with the path of your own.",
                     listed(catalogue.names(admission::Kind::game)));
}

}  // namespace arena::runner
