#include "features/classroom/own_program.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "common/starters/templates.hpp"
#include "engine/admission/catalogue.hpp"
#include "features/classroom/program_output.hpp"

namespace arena::classroom {
namespace {

// A line of ldd is "NAME => PATH (ADDRESS)", or for the loader "PATH (ADDRESS)".
void add_libraries_of(const std::filesystem::path& program, Files& files) {
  for (const auto& line : split(output_of({{"ldd", program}, {}, "", mebibyte}), '\n')) {
    const auto begin = line.find('/');
    const auto end = line.rfind(" (");
    if (begin == line.npos || end == line.npos) continue;
    const std::filesystem::path path = line.substr(begin, end - begin);
    const auto name = "libraries/" + path.filename().string();
    if (files.contains(name)) continue;
    files[name] = read_file(path, gibibyte);
    if (path.filename() != "libc.so.6") continue;
    // An older Python links these parts of the C library, and they must be of the same release.
    for (const std::string part : {"libdl.so.2", "libpthread.so.0", "librt.so.1", "libutil.so.1"})
      files["libraries/" + part] = read_file(path.parent_path() / part, gibibyte);
  }
}

}  // namespace

Files copy_of_own_program() try {
  const auto program = std::filesystem::read_symlink("/proc/self/exe");
  const auto folder = admission::Catalogue::beside_program().sdk().parent_path();
  const std::string prefix = "lib/arena/";
  auto files = starters::files_in(folder, prefix);
  std::erase_if(files, [&](const auto& file) {
    return file.first.starts_with(prefix + "third-party/") || file.first == prefix + "arena-http";
  });
  files["bin/arena"] = read_file(program, gibibyte);
  add_libraries_of(program, files);
  for (const auto& helper : std::filesystem::directory_iterator(folder)) {
    const auto found = files.find(prefix + helper.path().filename().string());
    if (found != files.end() && found->second.starts_with("\177ELF"))
      add_libraries_of(helper, files);
  }
  return files;
} catch (const InputError& error) {
  throw MachineError(
      fmt::format("the arena cannot copy itself ({}). Install it again.", error.what()));
}

}  // namespace arena::classroom
