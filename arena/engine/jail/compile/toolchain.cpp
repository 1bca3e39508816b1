#include "engine/jail/compile/toolchain.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <set>

#include "base/file.hpp"
#include "base/words.hpp"
#include "engine/jail/compile/messages.hpp"
#include "engine/jail/system_facts.hpp"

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
  static constexpr std::array<LanguageInfo, 4> languages = {
      {{"C", "CC", "cc gcc clang", "gcc"},
       {"C++", "CXX", "c++ g++ clang++", "g++"},
       {"Rust", "RUSTC", "rustc", "rustc"},
       {"Python", "PYTHON", "python3", "python3"}}};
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

MachineError does_not_run(const fs::path& program, Language language, const std::string& messages) {
  return MachineError(fmt::format(
      "the {} compiler does not work: {} fails. Look at `ulimit -a`, or set {} to another "
      "compiler.{}",
      name_of(language), program.string(), info_for(language).variable,
      messages.empty() ? "" : "\n" + first_errors(messages)));
}

// The rustc that rustup installs is only a proxy. This finds the real compiler.
std::optional<fs::path> real_rustc(const fs::path& rustc) {
  if (is_folder(real_path(rustc).parent_path().parent_path() / "lib/rustlib")) return rustc;
  const auto [succeeded, text] = ask({rustc}, "--print sysroot");
  if (succeeded) return find_program(split(trimmed(text), '\n').back() + "/bin/rustc");
  // rustup prints one of these when it has no compiler. Otherwise there is a compiler, and it
  // failed to run.
  if (contains_any(text, {"rustup default", "not installed"})) return std::nullopt;
  throw does_not_run(rustc, Language::rust, text);
}

std::string macros_of(const Arguments& command, Language language) {
  if (language == Language::rust) return "";
  const auto [succeeded, text] = ask(command, "-dM -E -x c -");
  if (!succeeded) throw does_not_run(command.front(), language, text);
  return text;
}

// Matches names such as "x86_64-linux-gnu", "aarch64-conda-linux-gnu" and "llvm-14".
bool is_part_of_a_toolchain(const std::string& name) {
  if (name.starts_with("llvm")) return name.find_first_not_of("-.0123456789", 4) == name.npos;
  return (name.starts_with("x86_64-") || name.starts_with("aarch64-")) &&
         (name.ends_with("-linux") || name.ends_with("-linux-gnu") ||
          name.ends_with("-linux-musl"));
}

// Headers may be links to another part of the prefix. Debian 13 keeps the kernel's under lib/linux.
void grant_linked_headers(const fs::path& headers, const fs::path& prefix,
                          std::vector<Grant>& grants) {
  std::set<fs::path> folders;
  std::error_code not_there;
  const auto options = fs::directory_options::skip_permission_denied;
  for (const auto& item : fs::recursive_directory_iterator(headers, options, not_there)) {
    if (!item.is_symlink()) continue;
    const auto target = real_path(item.path());
    folders.insert(is_folder(target) ? target : target.parent_path());
  }
  for (const auto& folder : folders) {
    if (folder.native().starts_with((prefix / "lib/").native())) grants.push_back({folder});
  }
}

// Grants only some folders under the prefix, because /usr/src and /usr/local may hold the contest
// itself.
void grant_parts_of(const fs::path& prefix, std::vector<Grant>& grants) {
  grants.push_back({prefix / "include", Grant::read});
  for (const char* part :
       {"bin", "libexec", "lib64", "lib/gcc", "lib/gcc-cross", "lib/clang", "lib/rustlib"}) {
    grants.push_back({prefix / part, Grant::run});
  }
  for (const auto& folder : {prefix, prefix / "lib", prefix / "include"}) {
    std::error_code not_there;
    for (const auto& item : fs::directory_iterator(folder, not_there)) {
      if (!is_part_of_a_toolchain(item.path().filename())) continue;
      grants.push_back({item.path(), Grant::run});
      grant_linked_headers(folder.filename() == "include" ? item.path() : item.path() / "include",
                           prefix, grants);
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
      macros_of(words, language),
      real.parent_path().string() + ":/usr/bin:/bin",
      {{*program, Grant::run}},
      fmt::format("{} {} {} {}", joined(words, " "), real.string(), fs::file_size(real),
                  fs::last_write_time(real).time_since_epoch().count())};
  if (real.parent_path().filename() == "bin" && real.parent_path() != "/usr/bin") {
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

Said ask(const Arguments& command, const std::string& question) {
  std::string line = "cd / &&";
  for (const auto& word : command) line += " " + shell_word(word);
  std::FILE* pipe = popen(fmt::format("{} {} 2>&1 </dev/null", line, question).c_str(), "re");
  if (pipe == nullptr) throw_system_error("start a compiler");
  std::string text(256 * kibibyte, '\0');
  text.resize(std::fread(text.data(), 1, text.size(), pipe));
  return {pclose(pipe) == 0, text};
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

const std::vector<Grant>& system_grants() {
  static const auto all = [] {
    // On ARM64, the loader is reached by a link that lies outside the other grants.
    std::vector<Grant> grants = {
        {"/etc/ld.so.cache"}, {"/usr/local/include"}, {"/lib/ld-linux-aarch64.so.1", Grant::run}};
    grant_parts_of("/", grants);
    grant_parts_of("/usr", grants);
    return grants;
  }();
  return all;
}

std::string Toolchain::macro(const std::string& name) const {
  const auto definition = "#define " + name + " ";
  const auto found = macros.find(definition);
  if (found == std::string::npos) return "";
  const auto start = found + definition.size();
  return macros.substr(start, macros.find('\n', start) - start);
}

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

std::string how_to_mend(Language language) {
  const auto& info = info_for(language);
  return fmt::format("The compiler is {}. Install the package {} again, or set {} to another.",
                     joined(toolchain_for(language).value().command, " "), info.package,
                     info.variable);
}

std::string system_stamp(Language language) {
  auto stamp = jail::kernel_release() + toolchain_for(language).value().macros;
  for (const auto* grants : {&system_grants(), &toolchain_for(language).value().grants}) {
    for (const auto& grant : *grants) {
      std::error_code not_there;
      const auto changed = fs::last_write_time(grant.path, not_there);
      stamp += fmt::format("{} {}\n", grant.path, changed.time_since_epoch().count());
    }
  }
  return stamp;
}

}  // namespace arena::compile
