#include "admission/library.hpp"

#include "base/file.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "plugin/file_kind.hpp"
#include "plugin/verdict.hpp"

namespace arena::admission {
namespace {

namespace fs = std::filesystem;

// Sources come first: a library beside them may be from before the last edit.
Makings makings_within(const fs::path& folder, compile::Wanted wanted) {
  const auto files = compile::files_within(folder);
  std::vector<std::string> libraries;
  std::vector<std::string> foreign;
  for (const auto& file : files) {
    if (!plugin::is_library_name(file.path)) continue;
    if (wanted == compile::Wanted::game && file.path.has_parent_path()) continue;
    (extension_of(file.path) == ".so" ? libraries : foreign).push_back(file.path);
  }
  auto sources = compile::sources_of_folder(folder, files, wanted);
  if (!sources.units.empty() && (sources.has_entry_line || libraries.empty())) {
    return {std::move(sources)};
  }
  if (libraries.size() > 1) {
    for (auto& name : libraries) name = in_quotes(name);
    throw plugin::Refusal(plugin::Verdict::unloadable,
                          "Its folder holds several libraries: " + listed(libraries) +
                              ".\nKeep only the one that should play.");
  }
  if (libraries.empty() && foreign.empty()) {
    throw plugin::Refusal(plugin::Verdict::unloadable,
                          wanted == compile::Wanted::game
                              ? "Its folder holds no library or source, and subfolders do not "
                                "count.\nName the game's file."
                              : "Its folder holds no library or source.\nPut the bot's .c, .cpp, "
                                ".rs or .so file in it.");
  }
  const auto& chosen = (libraries.empty() ? foreign : libraries).front();
  compile::refuse_link_out_of(folder, chosen, plugin::Verdict::unloadable);
  return {std::nullopt, folder / chosen, !sources.units.empty()};
}

}  // namespace

Makings makings_at(const fs::path& path, compile::Wanted wanted) {
  if (is_folder(path)) return makings_within(path, wanted);
  if (!plugin::is_source_name(path)) return {std::nullopt, path};
  return {compile::sources_of_file(path, wanted)};
}

Library library_of(const Makings& makings, const compile::Compiler& compiler) {
  if (!makings.sources) {
    return {plugin::Snapshot(makings.library), std::nullopt, makings.passes_over_sources};
  }
  auto made = compiler.compile(*makings.sources);
  return {plugin::Snapshot::of_bytes(std::move(made.library)), made.recipe, false, made.warnings};
}

Library library_at(const fs::path& path, compile::Wanted wanted,
                   const compile::Compiler& compiler) {
  return library_of(makings_at(path, wanted), compiler);
}

}  // namespace arena::admission
