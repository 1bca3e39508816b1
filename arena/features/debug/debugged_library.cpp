#include "features/debug/debugged_library.hpp"

#include <fmt/core.h>

#include <cstdlib>

#include "base/error.hpp"
#include "base/file.hpp"
#include "engine/admission/library.hpp"
#include "engine/jail/compile/cache.hpp"
#include "features/debug/sanitizers.hpp"

namespace arena::debug {

plugin::Snapshot debugged_library(const admission::Entry& entry, compile::Options options,
                                  bool sanitize, const admission::TrialTerms& trial,
                                  const admission::Catalogue& catalogue) {
  const auto contents = admission::contents_at(entry.path, compile::Wanted::bot);
  if (!contents.prebuilt_libraries.empty()) {
    // This only refuses a library that is a different bot from the source.
    admission::library_of_bot(entry, contents, catalogue.trusting_compiler(options),
                              jail::Jail(catalogue.worker_program()), trial);
  }
  options.for_debugger = true;
  if (sanitize) {
    for (auto* flags : {&options.c_flags, &options.cpp_flags}) {
      flags->insert(flags->begin(), "-fsanitize=address,undefined");
    }
  }
  auto library = admission::library_of(contents, catalogue.trusting_compiler(options));
  if (sanitize && !uses_a_sanitizer(library.snapshot.bytes())) {
    throw InputError("--sanitize",
                     "it is for C and C++ sources. Name the bot's source, or leave it out and run "
                     "the command under valgrind.");
  }
  return std::move(library.snapshot);
}

std::filesystem::path file_for_tools(const plugin::Snapshot& library,
                                     const admission::Entry& entry) {
  const auto name = fmt::format("{}-{}.so", admission::name_of(entry.path).substr(0, 100),
                                hex(library.hash()).substr(0, 16));
  const auto bytes = read_file(library.file()->path(), plugin::max_plugin_size);
  if (const auto kept = compile::keep_file(name, bytes)) return *kept;
  std::error_code none;
  std::string folder = std::filesystem::temp_directory_path(none) / "arena-debug-XXXXXX";
  if (mkdtemp(folder.data()) == nullptr) throw_system_error("make a folder for the bot's library");
  auto file = std::filesystem::absolute(folder) / name;
  replace_file(file, bytes);
  return file;
}

}  // namespace arena::debug
