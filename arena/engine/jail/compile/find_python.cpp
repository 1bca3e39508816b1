#include "engine/jail/compile/find_python.hpp"

#include <algorithm>
#include <cstdlib>
#include <mutex>

#include "base/file.hpp"
#include "base/words.hpp"
#include "engine/jail/compile/cache.hpp"
#include "engine/jail/compile/toolchain.hpp"

namespace arena::compile {
namespace {

namespace fs = std::filesystem;

// Even Python 2 can run this. The name of a package's folder has its version, and reading just that
// is many times as fast as importlib.metadata.
constexpr const char* python_question = R"(
import os, site, sys
print("executable " + sys.executable)
print("version %d.%d.%d" % sys.version_info[:3])
if sys.version_info >= (3, 9) and sys.implementation.name == "cpython" and "t" not in sys.abiflags:
    print("usable yes")
    for folder in filter(os.path.isdir, site.getsitepackages()):
        for name, kind in map(os.path.splitext, sorted(os.listdir(folder))):
            if kind in (".dist-info", ".egg-info") and "-" in name:
                print("package " + name.lower())
)";

std::string python_variable() {
  const char* value = std::getenv("PYTHON");
  return value != nullptr ? value : "";
}

std::string note_on_python(const fs::path& program) {
  return "ran-python-" + hex(hash_of_bytes(program.native()));
}

// `choice` is what the user has named, if anything.
jail::Interpreter examine_python(const std::string& choice, const fs::path& source) {
  const auto no_python = [&](const std::string& reason) {
    const char* advice =
        choice.empty() ? "The organiser should install the package python3, or set PYTHON."
                       : "The organiser should correct `python` in the configuration, --python, or "
                         "the variable PYTHON.";
    return NoCompiler("usable Python", source, fmt::format("{} {}", reason, advice));
  };
  const auto wanted = choice.empty()      ? "python3"
                      : is_folder(choice) ? choice + "/bin/python"
                                          : choice;
  const auto program = find_program(wanted);
  if (!program) throw no_python(fmt::format("There is no program {}.", in_quotes(wanted)));
  const auto said = ask({*program}, "-E -s -c " + shell_word(python_question));
  jail::Interpreter found;
  bool is_usable = false;
  for (const auto& line : split(said.text, '\n')) {
    const auto value = line.substr(line.find(' ') + 1);
    if (line.starts_with("executable ")) found.program = value;
    if (line.starts_with("version ")) found.version = value;
    is_usable |= line == "usable yes";
    if (const auto parts = split(value, '-'); line.starts_with("package ") && parts.size() > 1)
      found.packages.emplace(normalised(parts[0]), normalised(parts[1]));
  }
  const auto name = printable(program->string());
  if (!said.succeeded || found.version.empty()) {
    throw no_python(fmt::format("{} does not run: {}.", name,
                                in_quotes(split(trimmed(said.text), '\n').back())));
  }
  if (!is_usable) {
    throw no_python(
        fmt::format("{} is version {}, and the arena needs CPython 3.9 or later, in its usual "
                    "build with the GIL.",
                    name, printable(found.version)));
  }
  if (const auto note = note_on_python(found.program); !has_kept(note)) keep_file(note, "");
  return found;
}

}  // namespace

std::shared_ptr<const jail::Interpreter> find_python(const fs::path& named,
                                                     const fs::path& source) {
  static std::mutex mutex;
  static std::map<std::string, std::shared_ptr<const jail::Interpreter>> known;
  const auto choice = named.empty() ? python_variable() : named.string();
  const std::scoped_lock lock(mutex);
  auto& found = known[choice];
  if (!found) found = std::make_shared<const jail::Interpreter>(examine_python(choice, source));
  return found;
}

fs::path python_to_repeat(const jail::Interpreter& recorded) {
  const bool is_known =
      has_kept(note_on_python(recorded.program)) && find_program(recorded.program);
  return is_known && python_variable().empty() ? recorded.program : "";
}

}  // namespace arena::compile
