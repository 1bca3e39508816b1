// Writes the files that a user names with a flag such as --out. A file is only replaced if the same
// command wrote it, and nobody has changed it since.
//
// A gradebook or a library has no place to say who wrote it. So the hash of each output is kept in
// a small file, called its note, in a hidden folder beside it.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace arena {

struct Output {
  std::filesystem::path path;
  std::string flag = "--out";  // the flag that names it
  // Returns true if a file without a note looks like this output, perhaps from an earlier release.
  // Such a file may have been edited, so it is kept under another name.
  std::function<bool(std::string_view bytes)> looks_like_this_output{};
  // If set, the user passes on the whole folder, so notes and kept files go beside that folder.
  bool is_one_of_a_set = false;
};

// These throw InputError for a file that is in the way, or that cannot be written.
class OutputWriter {
 public:
  // `command` is a word such as "grade".
  explicit OutputWriter(std::string command) : command_(std::move(command)) {}

  // Checks that `write` would accept this path, and changes nothing.
  void require_free(const Output& output) const;
  void write(const Output& output, std::string_view bytes);
  void remove(const Output& output);

  // Returns a warning if any file was kept under another name.
  std::vector<std::string> warnings() const;

 private:
  enum class ExistingFile { none, ours, looks_like_ours };

  ExistingFile existing_file_at(const Output& output) const;
  void keep_under_another_name(const Output& output);

  std::string command_;
  std::vector<std::string> kept_;
};

}  // namespace arena
