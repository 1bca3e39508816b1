#pragma once

#include <filesystem>
#include <string>

namespace arena {

// A private folder in TMPDIR, which is removed with all that it holds.
class TemporaryFolder {
 public:
  // `contents` says in messages what the folder is for. Throws MachineError.
  explicit TemporaryFolder(std::string contents);
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() { remove(); }

  const std::filesystem::path& path() const { return path_; }
  void remove() const;
  // Throws MachineError for the system call that has just failed.
  [[noreturn]] void throw_write_error() const;

 private:
  std::string contents_;
  std::filesystem::path path_;
};

}  // namespace arena
