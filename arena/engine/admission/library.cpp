#include "engine/admission/library.hpp"

#include <fmt/core.h>

#include "base/unicode.hpp"
#include "base/words.hpp"
#include "engine/admission/declaration.hpp"
#include "engine/admission/solo_game.hpp"
#include "engine/plugin/python_package.hpp"

namespace arena::admission {
namespace {

using SharedSnapshot = std::shared_ptr<const plugin::Snapshot>;

// `evidence` is a sentence that says how the sources and the library differ.
plugin::Refusal ambiguous_library(const Contents& contents, const std::filesystem::path& prebuilt,
                                  const std::string& evidence) {
  const auto& sources = contents.sources.value();
  const auto library = ("." / prebuilt).lexically_relative("." / sources.folder);
  return {
      plugin::Verdict::ambiguous,
      fmt::format("It has the source {} and the library {}, and either could be meant.\n{}\n"
                  "Remove the one that should not play, or build the library again.",
                  in_quotes(sources.units.front().name), in_quotes(library.string()), evidence)};
}

// Data that `arena build` has packed into the library gives way to the folder's own files.
plugin::Snapshot with_data(const std::filesystem::path& file, const Contents& contents) {
  plugin::Snapshot library(file);
  if (contents.data.empty()) return library;
  auto bytes = library.bytes();
  bytes.resize(library.data().library_size());
  plugin::append_data(bytes, contents.data);
  return plugin::Snapshot::of_bytes(std::move(bytes));
}

plugin::Snapshot python_package(const compile::Sources& sources, Files files) {
  files.insert(sources.files.begin(), sources.files.end());
  auto package = plugin::python_package_of(sources.units.front().name, files);
  if (plugin::DataIndex(package).has_files()) return plugin::Snapshot::of_bytes(std::move(package));
  throw plugin::Refusal(
      plugin::Verdict::unloadable,
      fmt::format("Its sources and data are past the limit of {} or {}.\n"
                  "Take out of its folder what the bot does not need.",
                  counted(plugin::max_data_files, "file"), size_text(plugin::max_data_size)));
}

// Returns nothing if the library does not load, or is for another game.
std::optional<jail::BotProgram> program_of(jail::Launcher& launcher, const SharedSnapshot& library,
                                           const Entry& entry, const TrialTerms& conditions) try {
  const auto found = jail::describe(launcher, {library, {}}, conditions.limits);
  const auto* description = std::get_if<plugin::BotDescription>(&found);
  if (description == nullptr || why_not_for(*description, conditions.rules, entry))
    return std::nullopt;
  return jail::BotProgram{library, plugin::assign(description->parameters, entry.assignments,
                                                  conditions.rules.move_names())};
} catch (const plugin::Refusal&) {
  return std::nullopt;
}

// Returns the number of the first test game that the two bots play differently, counted from 1.
std::optional<int> first_difference(jail::Launcher& launcher, const jail::BotProgram& one,
                                    const jail::BotProgram& other, const TrialTerms& conditions) {
  for (int game = 0; game < conditions.game_count(); ++game) {
    // A timed bot plays the same moves only with the same readings. A fast clock saves time.
    const auto played = play_solo(launcher, one, conditions, game, {.clock_speed = 32});
    const auto& first = played.game.record;
    const auto second =
        play_solo(launcher, other, conditions, game, {.readings = {played.readings()}}).game.record;
    // Neither bot can pass the check, so it does not matter which one is meant.
    if (first.is_forfeit() && second.is_forfeit()) break;
    if (first.hash() != second.hash()) return game + 1;
  }
  return std::nullopt;
}

}  // namespace

Library library_of(const Contents& contents, const compile::Compiler& compiler) {
  if (!contents.sources) return {with_data(contents.library, contents)};
  if (contents.sources->is_python()) return {python_package(*contents.sources, contents.data)};
  auto made = compiler.compile(*contents.sources);
  plugin::append_data(made.library, contents.data);
  return {plugin::Snapshot::of_bytes(std::move(made.library)), contents.with_data(made.recipe),
          made.warnings};
}

Library library_at(const std::filesystem::path& path, compile::Wanted wanted,
                   const compile::Compiler& compiler) {
  const auto contents = contents_at(path, wanted);
  auto library = library_of(contents, compiler);
  for (const auto& prebuilt : contents.prebuilt_libraries) {
    if (plugin::Snapshot(prebuilt).hash() != library.snapshot.hash())
      throw ambiguous_library(contents, prebuilt,
                              "`arena build` makes another library of these sources.");
  }
  return library;
}

Library library_of_bot(const Entry& entry, const Contents& contents,
                       const compile::Compiler& compiler, const jail::Jail& jail,
                       const TrialTerms& conditions) {
  if (contents.prebuilt_libraries.empty()) return library_of(contents, compiler);
  jail::Launcher launcher(jail);
  SharedSnapshot compiled;
  std::string failure = "They do not load, or are for another game.";
  try {
    compiled = std::make_shared<const plugin::Snapshot>(library_of(contents, compiler).snapshot);
  } catch (const plugin::Refusal& refusal) {
    failure = refusal.what();
  }
  for (const auto& file : contents.prebuilt_libraries) {
    const auto library = std::make_shared<const plugin::Snapshot>(with_data(file, contents));
    if (compiled && library->hash() == compiled->hash()) continue;
    const auto prebuilt = program_of(launcher, library, entry, conditions);
    if (!prebuilt) continue;
    const auto own = compiled ? program_of(launcher, compiled, entry, conditions) : std::nullopt;
    if (!own)
      throw ambiguous_library(contents, file, fmt::format("The sources cannot play. {}", failure));
    if (const auto game = first_difference(launcher, *own, *prebuilt, conditions)) {
      throw ambiguous_library(contents, file,
                              fmt::format("They played test game {} differently.", *game));
    }
  }
  return library_of(contents, compiler);
}

}  // namespace arena::admission
