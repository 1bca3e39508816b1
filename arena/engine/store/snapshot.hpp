// A view of a database as it is now, for a process that does not write it. It never changes the
// database's files, and is right even if no lock is seen.
//
// A file that is being written, or whose writer was killed, is copied with its log to a private
// folder, where SQLite may recover it. Any other file is read in place, and each block is compared
// with the checksum that it had at first.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <vector>

#include "base/descriptor.hpp"
#include "base/temporary_folder.hpp"

namespace arena::store {

class Snapshot {
 public:
  // `name` is the file's name in messages. Throws InputError if the file changes too fast.
  Snapshot(const std::filesystem::path& path, std::string name);

  bool is_copy() const { return copy_.has_value(); }
  // Returns the file for SQLite to open.
  std::filesystem::path path() const { return copy_ ? copy_->path() / "copy" : path_; }
  // Call this once SQLite has opened the copy, so that a kill leaves nothing behind.
  void unlink_copy() const { copy_.value().remove(); }

  // Reads a file that is not a copy, and returns the number of bytes that were there. Throws
  // InputError if they have changed.
  std::size_t read(std::int64_t offset, std::span<char> into);

 private:
  // What tells whether a writer has got in the way of reading.
  struct State {
    std::string log_header;
    std::string journal_header;
    std::string file_version;  // is left empty if there is a log

    bool operator==(const State&) const = default;
  };

  State current_state() const;
  bool try_to_take();
  void note_checksums();
  bool copy_file(const std::string& suffix, const State& state);
  Descriptor open_file(const std::string& suffix) const;
  std::string_view read_at(const Descriptor& file, std::int64_t offset, std::size_t size) const;

  std::filesystem::path path_;
  std::string name_;
  std::optional<TemporaryFolder> copy_;
  Descriptor file_;
  std::vector<std::size_t> checksums_;
  mutable std::string buffer_;
};

}  // namespace arena::store
