// The files that a command writes under a name that its user chose. Such a file takes the place of
// another only if the same command wrote that one, and nobody has changed it since.
//
// A gradebook or a library has no room for a mark of its writer. So a hash of each output is noted
// in a hidden folder beside it.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace arena {

struct Output {
  std::filesystem::path path;
  std::string flag = "--out";  // that names it
  // Whether a file of which there is no note looks like this output. An earlier release may have
  // written it, or it was moved. It may also have been edited, so it is kept under another name.
  std::function<bool(std::string_view bytes)> has_its_form{};
  // Its folder is handed on as a whole, so notes and kept files lie beside that folder.
  bool is_one_of_a_set = false;
};

// These throw InputError for a file that is in the way, or that cannot be written.
class OutputWriter {
 public:
  // `command` is a word such as "grade".
  explicit OutputWriter(std::string command) : command_(std::move(command)) {}

  // Only looks.
  void require_free(const Output& output) const;
  void write(const Output& output, std::string_view bytes);
  void remove(const Output& output);

  // About the files that were kept under another name.
  std::vector<std::string> warnings() const;

 private:
  enum class Occupant { none, own, look_alike };

  Occupant occupant_of(const Output& output) const;
  void keep(const Output& output);

  std::string command_;
  std::vector<std::string> kept_;
};

}  // namespace arena
