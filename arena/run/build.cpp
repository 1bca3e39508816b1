#include "run/build.hpp"

#include "admission/entry.hpp"
#include "admission/library.hpp"
#include "base/error.hpp"
#include "base/file.hpp"
#include "base/unicode.hpp"

namespace arena::run {

BuildResult build_library(const std::filesystem::path& source, std::filesystem::path out,
                          const compile::Compiler& compiler) {
  BuildResult result{admission::name_of(source), {}};
  if (out.empty() || is_folder(out)) out /= result.name + ".so";
  if (extension_of(out) != ".so") {
    throw InputError("--out", "a library's name ends in .so, and " + in_quotes(out.string()) +
                                  " does not. Choose another.");
  }
  try {
    const auto library = admission::library_at(source, compile::Wanted::either, compiler);
    if (!library.recipe) {
      throw InputError(in_quotes(source.string()) +
                       " is compiled already. Name a source file, or a folder of them.");
    }
    at_origin(printable(out.string()), [&] { replace_file(out, library.snapshot.bytes()); });
    result.library = out;
    result.compiler_warnings = library.compiler_warnings;
  } catch (const plugin::Refusal& refusal) {
    result.fault = {refusal.verdict(), refusal.what()};
  }
  return result;
}

}  // namespace arena::run
