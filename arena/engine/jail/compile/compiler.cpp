#include "engine/jail/compile/compiler.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "engine/jail/compile/cache.hpp"
#include "engine/jail/compile/commands.hpp"
#include "engine/jail/compile/entry_files.hpp"
#include "engine/jail/compile/explain.hpp"
#include "engine/jail/compile/messages.hpp"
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

void erase_all(std::string& text, const std::string& part) {
  std::string rest;
  std::size_t from = 0;
  for (auto at = text.find(part); at != text.npos; at = text.find(part, from)) {
    rest.append(text, from, at - from);
    from = at + part.size();
  }
  text = rest.append(text, from);
}

Sources with_spares(Sources sources, bool with_tests) {
  std::ranges::copy_if(sources.spares, std::back_inserter(sources.units),
                       [&](const Unit& unit) { return with_tests || !unit.is_test; });
  return sources;
}

// Sources that any working compiler takes.
Sources sample_in(Language language) {
  const bool is_rust = language == Language::rust;
  const char* name = is_rust ? "sample.rs" : "sample";
  return {
      .folder = {},
      .files = {{name, is_rust ? "//! A sample.\n" : "#include <stdint.h>\nextern int8_t x;\n"}},
      .units = {{name, language}}};
}

}  // namespace

Hash Compiler::recipe_of(const Sources& sources) const {
  Hasher hasher("sources");
  for (const auto& [name, bytes] : sources.files) hasher.text(name).text(bytes);
  for (const auto* units : {&sources.units, &sources.spares}) {
    for (const auto& unit : *units) {
      const auto& flags = terms_.flags_for(unit.language);
      hasher.text(unit.name).number(std::ssize(flags));
      for (const auto& flag : flags) hasher.text(flag);
    }
  }
  return hasher.finish();
}

Hash Compiler::cache_key_of(const Sources& sources) const {
  Hasher hasher("compiled 2");
  const auto job = job_for(sources, terms_, sdk_, "");
  hasher.number(job.time.count()).number(static_cast<std::int64_t>(job.memory));
  for (const auto& [name, bytes] : job.files) hasher.text(name).text(bytes);
  for (const auto& command : job.commands) {
    for (const auto& word : command) hasher.text(word);
  }
  for (const auto& unit : sources.units) hasher.text(toolchain_for(unit.language)->stamp);
  for (const auto& header : files_within(sdk_ / "include")) {
    hasher.text(read_file(sdk_ / "include" / header.path, largest_sources));
  }
  // What was compiled without that layer may have read any file.
  return hasher.number(job.landlock > 0 ? 1 : 0).finish();
}

Outcome Compiler::run(const Sources& sources, const Terms& terms) const {
  const auto job = job_for(sources, terms, sdk_, new_job_folder());
  auto outcome = carry_out(job, jail_program_);
  for (const auto& folder : {job.folder + "/entry/", job.folder + "/", sdk_.string() + "/include/",
                             std::string("././")}) {
    erase_all(outcome.messages, folder);
  }
  return outcome;
}

// So that no author is blamed for the organiser's flags, or for the machine.
void Compiler::require_working_compiler(const Sources& sources) const {
  for (const auto language : {Language::c, Language::cpp, Language::rust}) {
    if (std::ranges::count(sources.units, language, &Unit::language) == 0) continue;
    const std::string name = name_of(language);
    auto terms = terms_;
    terms.time = std::max(terms.time, Terms().time);
    const auto with_terms = run(sample_in(language), terms);
    if (with_terms.ending == Ending::built) continue;
    if (const auto plain = run(sample_in(language), {}); plain.ending != Ending::built) {
      throw MachineError("the " + name + " compiler does not work in its jail:\n" +
                         first_errors(plain.messages) + "\n" + how_to_get(language));
    }
    throw InputError("no " + name + " compiles with the flags " +
                     in_quotes(flags_text(terms.flags_for(language))) + " and " +
                     size_text(terms.memory) + " of memory:\n" + first_errors(with_terms.messages) +
                     "\nCorrect the flags, or raise --compile-memory.");
  }
}

Outcome Compiler::outcome_of(const Sources& sources) const {
  const auto key = cache_key_of(sources);
  if (auto known = recall(key)) return std::move(*known);
  auto outcome = run(sources, terms_);
  if (outcome.ending == Ending::failed || outcome.ending == Ending::out_of_memory) {
    require_working_compiler(sources);
  }
  if (!may_pass(outcome)) remember(key, outcome);
  return outcome;
}

Compiled Compiler::compile(const Sources& sources) const {
  auto outcome = outcome_of(sources);
  auto units_tried = sources.units.size();
  for (const bool with_tests : {false, true}) {
    if (outcome.messages.find("undefined reference") == std::string::npos) break;
    const auto more = with_spares(sources, with_tests);
    if (std::exchange(units_tried, more.units.size()) == more.units.size()) continue;
    if (auto next = outcome_of(more); next.ending == Ending::built) outcome = std::move(next);
  }
  if (const auto reason = why_no_plugin(sources, terms_, outcome)) {
    throw plugin::Refusal(plugin::Verdict::compile_error, *reason);
  }
  return {std::move(outcome.library), recipe_of(sources), first_warnings(outcome.messages)};
}

}  // namespace arena::compile
