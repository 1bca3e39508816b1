#include "engine/admission/library.hpp"

#include <fmt/core.h>

#include "base/unicode.hpp"

namespace arena::admission {

Library library_of(const Contents& contents, const compile::Compiler& compiler) {
  if (!contents.sources) return {plugin::Snapshot(contents.library)};
  auto made = compiler.compile(*contents.sources);
  return {plugin::Snapshot::of_bytes(std::move(made.library)), made.recipe, made.warnings};
}

Library library_at(const std::filesystem::path& path, compile::Wanted wanted,
                   const compile::Compiler& compiler) {
  const auto contents = contents_at(path, wanted);
  auto library = library_of(contents, compiler);
  for (const auto& prebuilt : contents.rivals) {
    if (plugin::Snapshot(prebuilt).hash() != library.snapshot.hash())
      throw ambiguous_library(contents, prebuilt,
                              "`arena build` makes another library of these sources.");
  }
  return library;
}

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

}  // namespace arena::admission
