#include "base/temporary_folder.hpp"

#include <fmt/core.h>

#include <cstdlib>

#include "base/error.hpp"
#include "base/unicode.hpp"

namespace arena {

TemporaryFolder::TemporaryFolder(std::string contents) : contents_(std::move(contents)) {
  std::error_code unusable;
  auto parent =
      std::filesystem::canonical(std::filesystem::temp_directory_path(unusable), unusable);
  if (unusable) parent = "/tmp";
  path_ = parent / "arena-XXXXXX";
  std::string name = path_;
  if (mkdtemp(name.data()) == nullptr) throw_write_error();
  path_ = name;
}

void TemporaryFolder::remove() const {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

void TemporaryFolder::throw_write_error() const {
  const int error = errno;
  if (error == EMFILE || error == ENFILE) throw_system_error("write a temporary file", error);
  throw MachineError(fmt::format("cannot put {} into {}: {}. Set TMPDIR to a folder with room.",
                                 contents_, in_quotes(path_.parent_path().string()),
                                 system_reason(error)));
}

}  // namespace arena
