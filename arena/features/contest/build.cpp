#include "features/contest/build.hpp"

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/outputs.hpp"
#include "base/unicode.hpp"
#include "engine/admission/entry.hpp"
#include "engine/plugin/file_kind.hpp"

namespace arena::contests {
namespace {

compile::Sources sources_at(const std::filesystem::path& path) {
  constexpr auto wanted = compile::Wanted::either;
  compile::Sources sources;
  if (is_folder(path)) {
    sources = compile::sources_of_folder(path, compile::files_within(path), wanted);
  } else if (plugin::is_source_name(path)) {
    sources = compile::sources_of_file(path, wanted);
  }
  if (!sources.units.empty()) return sources;
  throw InputError("there is nothing to compile in " + in_quotes(path.string()) +
                   ". Name a .c, .cpp or .rs file, or a folder of them.");
}

}  // namespace

BuildResult build_library(const std::filesystem::path& source, std::filesystem::path out,
                          const compile::Compiler& compiler) {
  BuildResult result{admission::name_of(source), {}};
  if (out.empty() || is_folder(out)) out /= result.name + ".so";
  if (extension_of(out) != ".so") {
    throw InputError("--out", "a library's name ends in .so, and " + in_quotes(out.string()) +
                                  " does not. Choose another.");
  }
  try {
    const auto compiled = compiler.compile(sources_at(source));
    OutputWriter("build").write({out}, compiled.library);
    result.library = out;
    result.compiler_warnings = compiled.warnings;
  } catch (const plugin::Refusal& refusal) {
    result.fault = {refusal.verdict(), refusal.what()};
  }
  return result;
}

}  // namespace arena::contests
