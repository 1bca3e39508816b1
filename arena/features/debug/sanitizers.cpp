#include "features/debug/sanitizers.hpp"

#include <dlfcn.h>
#include <fmt/core.h>
#include <sys/personality.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "base/arguments.hpp"
#include "base/error.hpp"
#include "base/quantity.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "common/cli/console.hpp"
#include "engine/plugin/elf_file.hpp"

namespace arena::debug {
namespace {

struct Sanitizer {
  std::string_view name;
  std::string_view prefix;  // of the symbols that a library built with it imports
  const char* symbol;       // every runtime for it has this symbol
  const char* usual_runtime;
};

// Clang does not link a library with a runtime. GCC's runtime also works for Clang's code.
constexpr std::array sanitizers = {
    Sanitizer{"asan", "__asan_", "__asan_init", "libasan.so.8"},
    Sanitizer{"ubsan", "__ubsan_", "__ubsan_handle_add_overflow", "libubsan.so.1"}};

// If an option is given twice, the last one counts. So the user's own options still win.
void prepend(const char* name, const std::string& value) {
  const auto old = cli::environment(name);
  setenv(name, (old.empty() ? value : value + ":" + old).c_str(), 1);
}

bool is_built_with(const Sanitizer& sanitizer, std::string_view library) {
  bool found = false;
  plugin::for_each_import(library, [&](auto name) { found |= name.starts_with(sanitizer.prefix); });
  return found;
}

bool is_loaded(const char* symbol) { return dlsym(RTLD_DEFAULT, symbol) != nullptr; }

bool is_under_valgrind() {
  return cli::environment("LD_PRELOAD").find("vgpreload") != std::string::npos;
}

std::string runtime_for(const Sanitizer& sanitizer, std::string_view library) {
  const std::string name(sanitizer.name);
  for (const auto& needed : plugin::needed_libraries(library)) {
    if (needed.starts_with("lib" + name + ".") || needed.starts_with("libclang_rt." + name)) {
      return needed;
    }
  }
  return sanitizer.usual_runtime;
}

[[noreturn]] void restart_program(const std::vector<std::string>& words) {
  // Older runtimes cannot start where a newer kernel randomises addresses more widely.
  personality(ADDR_NO_RANDOMIZE);
  execv(std::filesystem::read_symlink("/proc/self/exe").c_str(), pointers_to(words).data());
  throw_system_error("start the arena again with a sanitizer");
}

}  // namespace

bool uses_a_sanitizer(std::string_view library) {
  return std::ranges::any_of(
      sanitizers, [&](const Sanitizer& sanitizer) { return is_built_with(sanitizer, library); });
}

void ensure_sanitizer_runtimes(std::string_view library, std::uint64_t memory_limit,
                               const std::vector<std::string>& command_line) {
  std::vector<std::string> missing;
  for (const auto& sanitizer : sanitizers) {
    if (is_built_with(sanitizer, library) && !is_loaded(sanitizer.symbol)) {
      missing.push_back(runtime_for(sanitizer, library));
    }
  }
  if (missing.empty()) return;
  if (is_under_valgrind()) {
    throw InputError("valgrind cannot run a bot that is built with a sanitizer. Use one of them.");
  }
  if (std::ranges::count(split(cli::environment("LD_PRELOAD"), ':'), missing.front()) > 0) {
    throw InputError(
        fmt::format("the bot needs the sanitizer's runtime {}, which was not found. "
                    "Install it, or give its path in LD_PRELOAD.",
                    in_quotes(missing.front())));
  }
  prepend("LD_PRELOAD", joined(missing, ":"));
  // A debugger stops at an abort. Leaks are no fault, and looking for them fails in a debugger.
  // The sanitizer needs extra memory, but a bot that allocates without end must still be stopped.
  prepend("ASAN_OPTIONS", fmt::format("abort_on_error=1:detect_leaks=0:hard_rss_limit_mb={}",
                                      512 + 4 * memory_limit / mebibyte));
  prepend("UBSAN_OPTIONS", "print_stacktrace=1");
  restart_program(command_line);
}

bool is_memory_checked() { return is_loaded("__asan_init") || is_under_valgrind(); }

}  // namespace arena::debug
