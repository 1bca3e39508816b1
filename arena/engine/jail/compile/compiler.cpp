#include "engine/jail/compile/compiler.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/erase.hpp>
#include <utility>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/unicode.hpp"
#include "engine/jail/compile/cache.hpp"
#include "engine/jail/compile/commands.hpp"
#include "engine/jail/compile/entry_files.hpp"
#include "engine/jail/compile/explain.hpp"
#include "engine/jail/compile/messages.hpp"
#include "engine/jail/compile/portable_flags.hpp"
#include "engine/jail/compile/toolchain.hpp"
#include "engine/plugin/verdict.hpp"

namespace arena::compile {
namespace {

namespace fs = std::filesystem;

fs::path new_job_folder() {
  std::error_code unusable;
  const auto chosen = fs::canonical(fs::temp_directory_path(unusable), unusable);
  return (unusable ? "/tmp" : chosen) / ("arena-compile-" + hex(random_hash()).substr(0, 16));
}

// Returns sources that any working compiler accepts.
Sources sample_in(Language language) {
  const bool is_rust = language == Language::rust;
  const char* name = is_rust ? "sample.rs" : "sample";
  return {
      .files = {{name, is_rust ? "//! A sample.\n" : "#include <stdint.h>\nextern int8_t x;\n"}},
      .units = {{name, language}}};
}

bool lacks_a_symbol(const Outcome& outcome) {
  return contains_any(outcome.messages, {"undefined reference"});
}

}  // namespace

Hash Compiler::recipe_of(const Sources& sources) const {
  Hasher hasher("sources");
  for (const auto& [name, bytes] : sources.files) hasher.text(name).text(bytes);
  for (const auto* units : {&sources.units, &sources.spares}) {
    for (const auto& unit : *units) {
      const auto& flags = options_.flags_for(unit.language);
      hasher.text(unit.name).number(std::ssize(flags));
      for (const auto& flag : flags) hasher.text(flag);
    }
  }
  return hasher.finish();
}

Hash Compiler::cache_key_of(const Sources& sources, const Options& options) const {
  Hasher hasher("compiled 3");
  const auto job = job_for(sources, options, sdk_, "");
  hasher.number(job.time.count()).number(static_cast<std::int64_t>(job.memory));
  for (const auto& [name, bytes] : job.files) hasher.text(name).text(bytes);
  for (const auto& command : job.commands) {
    for (const auto& word : command) hasher.text(word);
  }
  for (const auto& unit : sources.units) hasher.text(toolchain_for(unit.language)->stamp);
  for (const auto& header : files_within(sdk_ / "include")) {
    hasher.text(read_file(sdk_ / "include" / header.path, max_sources_size));
  }
  return hasher.finish();
}

Outcome Compiler::run(const Sources& sources, const Options& options) const {
  auto job = job_for(sources, options, sdk_, new_job_folder());
  job.needs_guard = needs_guard_;
  job.bubblewrap = find_program("bwrap").value_or("");
  auto outcome = run_in_supervisor(job, folder_ / "arena-compile");
  for (const auto& folder : {job.folder + "/entry/", job.folder + "/", sdk_.string() + "/include/",
                             std::string("././")}) {
    boost::erase_all(outcome.messages, folder);
  }
  return outcome;
}

Guard Compiler::guard() const { return run({}, options_).guard; }

std::string Compiler::known_good_library(Language language, const Options& options,
                                         bool afresh) const {
  constexpr std::array names = {"bot.c", "bot.cpp", "bot.rs"};
  const char* name = names.at(static_cast<std::size_t>(language));
  Sources sources{.units = {{name, language}}};
  try {
    sources.files[name] = read_file(folder_ / "known_good" / name, mebibyte);
  } catch (const InputError&) {
    throw MachineError(fmt::format("{} is not whole. Install the arena again.", folder_.string()));
  }
  const auto key =
      Hasher("known good", cache_key_of(sources, options)).text(system_stamp(language)).finish();
  if (auto known = afresh ? std::nullopt : load_outcome(key)) return std::move(known->library);
  auto outcome = run(sources, options);
  if (outcome.status != Status::built) {
    throw MachineError(fmt::format(
        "the {} compiler does not work in its jail, even for a bot that is known to be good. No "
        "bot is to blame.\n{}\n{}",
        name_of(language), first_errors(outcome.messages), how_to_mend(language)));
  }
  save_outcome(key, outcome);
  return std::move(outcome.library);
}

void Compiler::prove(Language language, bool afresh,
                     const std::function<void(std::string library)>& play) const {
  // The organiser's flags may forbid what the good bot does. But the compiler may also need them.
  try {
    play(known_good_library(language, {}, afresh));
  } catch (const MachineError&) {
    if (options_.flags_for(language).empty()) throw;
    play(known_good_library(language, {options_.c_flags, options_.cpp_flags, options_.rust_flags},
                            afresh));
  }
}

// No author is blamed for a broken compiler, or for the organiser's flags.
void Compiler::require_working_compiler(const Sources& sources, const Outcome& failure) const {
  for (const auto language : languages_of(sources)) {
    // A file that the compiler misses may be its own, and may have gone since the last proof.
    prove(language, may_be_temporary(failure), [](const auto&) {});
    auto options = options_;
    options.time = std::max(options.time, Options().time);
    const auto with_options = run(sample_in(language), options);
    if (with_options.status == Status::built) continue;
    prove(language, true, [](const auto&) {});
    throw InputError(
        fmt::format("no {} compiles with the flags {} and {} of memory:\n{}\n"
                    "Correct the flags, or raise --compile-memory.",
                    name_of(language), in_quotes(flags_text(options.flags_for(language))),
                    size_text(options.memory), first_errors(with_options.messages)));
  }
}

Outcome Compiler::outcome_of(const Sources& sources) const {
  const auto key = cache_key_of(sources, options_);
  if (auto known = load_outcome(key)) return std::move(*known);
  auto outcome = run(sources, options_);
  if (outcome.status == Status::failed || outcome.status == Status::out_of_memory) {
    require_working_compiler(sources, outcome);
  }
  // Without a guard, the compiler may have read any file.
  if (!may_be_temporary(outcome) && outcome.guard != Guard::none) save_outcome(key, outcome);
  return outcome;
}

Outcome Compiler::outcome_with_usual_headers(Sources sources) const {
  auto outcome = outcome_of(sources);
  if (outcome.status != Status::failed || !may_lack_a_header(outcome.messages) ||
      !languages_of(sources).contains(Language::cpp)) {
    return outcome;
  }
  sources.adds_usual_headers = true;
  auto next = outcome_of(sources);
  return next.status == Status::built || lacks_a_symbol(next) ? next : outcome;
}

Compiled Compiler::compile(Sources sources) const {
  for (const auto& header : options_.game_headers) {
    const auto mentions = [&](auto& file) {
      return file.second.find(header.first) != std::string::npos;
    };
    if (std::ranges::any_of(sources.files, mentions)) sources.files.insert(header);
  }
  auto outcome = outcome_with_usual_headers(sources);
  auto units_tried = sources.units.size();
  // If a symbol is missing, try again with the optional units: first without tests, then with them.
  for (const bool with_tests : {false, true}) {
    if (!lacks_a_symbol(outcome)) break;
    auto more = sources;
    std::ranges::copy_if(sources.spares, std::back_inserter(more.units),
                         [&](const Unit& unit) { return with_tests || !unit.is_test; });
    if (std::exchange(units_tried, more.units.size()) == more.units.size()) continue;
    if (auto next = outcome_with_usual_headers(more); next.status == Status::built)
      outcome = std::move(next);
  }
  if (const auto reason = explain_failure(sources, options_, outcome)) {
    throw plugin::Refusal(plugin::Verdict::compile_error, *reason);
  }
  return {std::move(outcome.library), recipe_of(sources), first_warnings(outcome.messages)};
}

}  // namespace arena::compile
