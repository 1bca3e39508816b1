#include "engine/jail/compile/toolchain.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>

#include "base/file.hpp"
#include "base/words.hpp"
#include "engine/jail/compile/messages.hpp"

namespace arena::compile {
namespace {

namespace fs = std::filesystem;
using jail::Grant;

struct LanguageInfo {
  const char* language;
  const char* variable;
  const char* programs;
  const char* package;
};

const LanguageInfo& info_for(Language language) {
  static constexpr std::array<LanguageInfo, 3> languages = {
      {{"C", "CC", "cc gcc clang", "gcc"},
       {"C++", "CXX", "c++ g++ clang++", "g++"},
       {"Rust", "RUSTC", "rustc", "rustc"}}};
  return languages.at(static_cast<std::size_t>(language));
}

std::string from_environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

fs::path real_path(const fs::path& path) {
  std::error_code not_there;
  return fs::canonical(path, not_there);
}

// These compiler wrappers need their own files and sockets, which the jail denies.
bool is_wrapper(const fs::path& program) {
  const auto name = program.filename();
  return name == "ccache" || name == "sccache" || name == "distcc" || name == "icecc";
}

std::optional<fs::path> find_program(const std::string& name) {
  const auto is_usable = [](const fs::path& path) {
    return access(path.c_str(), X_OK) == 0 && !is_folder(path) && !is_wrapper(real_path(path));
  };
  if (name.find('/') != std::string::npos) {
    return is_usable(name) ? std::optional(fs::absolute(name)) : std::nullopt;
  }
  const char* path = std::getenv("PATH");
  for (const fs::path folder : split(path != nullptr ? path : "/usr/bin:/bin", ':')) {
    // A relative folder on the PATH could be an entrant's folder.
    if (folder.is_absolute() && is_usable(folder / name)) return folder / name;
  }
  return std::nullopt;
}

// The rustc that rustup installs is only a proxy. This finds the real compiler.
std::optional<fs::path> real_rustc(const fs::path& rustc) {
  if (is_folder(real_path(rustc).parent_path().parent_path() / "lib/rustlib")) return rustc;
  // It runs in /, because in the current folder an entrant's rust-toolchain file could choose the
  // compiler.
  const auto line = fmt::format("cd / && {} --print sysroot 2>&1", shell_word(rustc.string()));
  std::FILE* pipe = popen(line.c_str(), "re");
  if (pipe == nullptr) throw_system_error("ask rustc where it lives");
  std::string output(4096, '\0');
  output.resize(std::fread(output.data(), 1, output.size(), pipe));
  if (pclose(pipe) == 0) return find_program(split(trimmed(output), '\n').back() + "/bin/rustc");
  // rustup prints one of these when it has no compiler. Otherwise there is a compiler, and it
  // failed to run.
  if (contains_any(output, {"rustup default", "not installed"})) return std::nullopt;
  throw MachineError(
      fmt::format("{} does not run. Look at `ulimit -a`, or set RUSTC to another compiler.\n{}",
                  rustc.string(), first_errors(output)));
}

// Matches names such as "x86_64-linux-gnu", "aarch64-conda-linux-gnu" and "llvm-14".
bool is_part_of_a_toolchain(const std::string& name) {
  if (name.starts_with("llvm")) return name.find_first_not_of("-.0123456789", 4) == name.npos;
  return (name.starts_with("x86_64-") || name.starts_with("aarch64-")) &&
         (name.ends_with("-linux") || name.ends_with("-linux-gnu") ||
          name.ends_with("-linux-musl"));
}

// Grants only some folders under the prefix, because /usr/src and /usr/local may hold the contest
// itself.
void grant_parts_of(const fs::path& prefix, std::vector<Grant>& grants) {
  grants.push_back({prefix / "include", Grant::read});
  for (const char* part :
       {"bin", "libexec", "lib64", "lib/gcc", "lib/gcc-cross", "lib/clang", "lib/rustlib"}) {
    grants.push_back({prefix / part, Grant::run});
  }
  for (const auto& folder : {prefix, prefix / "lib"}) {
    std::error_code not_there;
    for (const auto& item : fs::directory_iterator(folder, not_there)) {
      if (is_part_of_a_toolchain(item.path().filename()))
        grants.push_back({item.path(), Grant::run});
    }
  }
  const bool is_system = prefix == "/" || prefix == "/usr";
  if (!is_system || !real_path(prefix / "lib/libc.so.6").empty()) {
    grants.push_back({prefix / "lib", Grant::run});
  }
}

std::optional<Toolchain> find_toolchain(Language language) {
  const auto& info = info_for(language);
  auto words =
      at_origin(info.variable, [&] { return split_flags(from_environment(info.variable)); });
  if (!words.empty() && is_wrapper(words.front())) words.erase(words.begin());
  std::optional<fs::path> program;
  for (const auto& name : words.empty() ? split(info.programs, ' ') : Arguments{words.front()}) {
    if (!program) program = find_program(name);
  }
  if (program && language == Language::rust) program = real_rustc(*program);
  if (!program) return std::nullopt;

  words.resize(std::max<std::size_t>(words.size(), 1));
  words.front() = *program;
  const auto real = real_path(*program);
  Toolchain toolchain{
      words,
      real.parent_path().string() + ":/usr/bin:/bin",
      {{real, Grant::run}, {"/etc/ld.so.cache"}, {"/usr/local/include"}},
      fmt::format("{} {} {} {}", joined(words, " "), real.string(), fs::file_size(real),
                  fs::last_write_time(real).time_since_epoch().count())};
  grant_parts_of("/", toolchain.grants);
  grant_parts_of("/usr", toolchain.grants);
  if (real.parent_path().filename() == "bin") {
    grant_parts_of(real.parent_path().parent_path(), toolchain.grants);
  }
  return toolchain;
}

template <Language language>
const std::optional<Toolchain>& found_once() {
  static const auto toolchain = find_toolchain(language);
  return toolchain;
}

}  // namespace

const std::optional<Toolchain>& toolchain_for(Language language) {
  if (language == Language::rust) return found_once<Language::rust>();
  return language == Language::c ? found_once<Language::c>() : found_once<Language::cpp>();
}

const char* name_of(Language language) { return info_for(language).language; }

std::string how_to_get(Language language) {
  const auto& info = info_for(language);
  return from_environment(info.variable).empty()
             ? fmt::format("Install the package {}, or set {}.", info.package, info.variable)
             : fmt::format("Correct the variable {}, or unset it.", info.variable);
}

}  // namespace arena::compile
