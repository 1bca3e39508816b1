#include "engine/admission/data_files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "base/descriptor.hpp"
#include "base/error.hpp"
#include "base/file.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "engine/jail/compile/entry_files.hpp"
#include "engine/plugin/data_files.hpp"
#include "engine/plugin/file_kind.hpp"

namespace arena::admission {
namespace {

namespace fs = std::filesystem;

std::string start_of(const fs::path& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY));
  if (!file) throw_if_machine_failed("read a bot's data");
  std::string start(100, 0);
  start.resize(std::max(pread(file.get(), start.data(), start.size(), 0), 0L));
  return start;
}

plugin::Refusal too_much_data(const std::string& limit, const fs::path& largest) {
  return {plugin::Verdict::unloadable,
          fmt::format("Its data files are past the limit of {}. The largest is {}.\n"
                      "Take out of its folder what the bot does not read.",
                      limit, in_quotes(largest.string()))};
}

}  // namespace

bool may_be_data(const fs::path& name, std::string_view start) {
  static const auto other_extensions = split(
      ".a .doc .docx .exe .exp .gch .ilk .ipynb .lib .o .obj .odt .pdb .pdf .ppt .pptx .pyc .pyi "
      ".rlib",
      ' ');
  static const auto other_names =
      split("cargo.lock cargo.toml cmakelists.txt makefile readme readme.md readme.txt", ' ');
  const bool is_program = start.starts_with("\177ELF") || start.starts_with("\xCF\xFA\xED\xFE");
  const bool is_results = (start.starts_with("SQLite format 3") && start.find("ARNA") == 68) ||
                          extension_of(name).ends_with("-wal");
  return !is_program && !is_results && !start.starts_with("arena-record ") &&
         !start.starts_with("arena-play ") && !plugin::is_source_name(name) &&
         !compile::is_header(name) && !plugin::is_library_name(name) &&
         std::ranges::count(other_extensions, extension_of(name)) == 0 &&
         std::ranges::count(other_names, lower_case(name.filename().string())) == 0;
}

Files data_among(const fs::path& folder, std::span<const compile::ListedFile> files) {
  std::vector<std::pair<std::uint64_t, fs::path>> chosen;
  std::uint64_t total = 0;
  for (const auto& [path, is_ignored] : files) {
    if (is_ignored || !may_be_data(path, "")) continue;
    compile::refuse_link_out_of(folder, path, plugin::Verdict::unloadable);
    std::error_code no_file;
    const auto size = fs::file_size(folder / path, no_file);
    if (no_file || !may_be_data(path, start_of(folder / path))) continue;
    chosen.emplace_back(size, path);
    total += size;
  }
  if (total > plugin::max_data_size)
    throw too_much_data(size_text(plugin::max_data_size), std::ranges::max(chosen).second);
  if (chosen.size() > plugin::max_data_files)
    throw too_much_data(counted(plugin::max_data_files, "file"), std::ranges::max(chosen).second);
  Files data;
  for (const auto& [size, path] : chosen) {
    try {
      if (path.native().size() > plugin::max_data_path_size)
        throw InputError("its path is too long. Give it a shorter one.");
      data[path] = read_file(folder / path, size);
    } catch (const InputError& error) {
      throw plugin::Refusal(
          plugin::Verdict::unloadable,
          fmt::format("{} is no use: {}", in_quotes(path.string()), error.what()));
    }
  }
  return data;
}

}  // namespace arena::admission
