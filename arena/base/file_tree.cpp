#include "base/file_tree.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include <vector>

#include "base/descriptor.hpp"
#include "base/error.hpp"
#include "base/file.hpp"
#include "base/unicode.hpp"

namespace arena {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void cannot_write(const fs::path& path, int code = errno) {
  throw_if_machine_failed("write the starter", code);
  throw InputError(fmt::format("{} cannot be written ({}). Name another folder.",
                               in_quotes(path.string()), system_reason(code)));
}

// This and make_file add each new path to `made`.
void make_folders(const fs::path& folder, std::vector<fs::path>& made) {
  fs::path start;
  for (const auto& part : folder) {
    start /= part;
    if (is_folder(start)) continue;
    if (mkdir(start.c_str(), 0777) != 0) cannot_write(start);
    made.push_back(start);
  }
}

void make_file(const fs::path& path, const std::string& bytes, std::vector<fs::path>& made) {
  const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (!file) cannot_write(path);
  made.push_back(path);
  if (!write_all(file.get(), bytes)) cannot_write(path);
}

}  // namespace

void require_empty(const fs::path& folder) {
  if (folder.empty()) throw InputError("the folder's name is empty. Give one: arena new DIR");
  std::error_code error;
  if (!fs::exists(fs::symlink_status(folder, error))) return;
  if (!is_folder(folder)) {
    throw InputError(
        fmt::format("{} exists, and is no folder. Name a new folder.", in_quotes(folder.string())));
  }
  for (const auto& file : fs::directory_iterator(folder, error)) {
    const std::string name = file.path().filename();
    if (name.starts_with('.')) continue;
    throw InputError(
        fmt::format("{} already holds {}, and nothing is overwritten. Name a new or empty folder.",
                    in_quotes(folder.string()), in_quotes(name)));
  }
  if (error) cannot_write(folder, error.value());
}

void write_files(const fs::path& folder, const Files& files) {
  require_empty(folder);
  std::vector<fs::path> made;
  try {
    for (const auto& [name, bytes] : files) {
      make_folders((folder / name).parent_path(), made);
      make_file(folder / name, bytes, made);
    }
  } catch (...) {
    std::error_code ignored;
    for (; !made.empty(); made.pop_back()) fs::remove(made.back(), ignored);
    throw;
  }
}

}  // namespace arena
