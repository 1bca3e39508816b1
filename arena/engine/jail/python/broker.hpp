// The jail lets no path reach the kernel, but an import must read the interpreter's files. So a
// Python launcher is also its workers' broker: it checks a path, and hands over the open file.
#pragma once

#include <sys/stat.h>

#include <climits>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/descriptor.hpp"

namespace arena::jail::python {

// What a bot may read of the machine. Each folder ends in a slash.
struct Readable {
  std::vector<std::string> module_folders;   // everything in them
  std::vector<std::string> library_folders;  // only shared libraries, which modules may need

  bool has_module_path(std::string_view path) const;
};

// The launcher sets it, and the workers inherit it.
inline Readable readable;

// A message is this letter, and then an absolute path without "..".
enum class FileRequest : char { open = 'o', status = 's' };

// If a file was opened, its descriptor comes with this.
struct FileReply {
  int error = 0;
  struct stat status {};
};

// Answers one message from a worker, which is not trusted. Never blocks. Returns false if the
// socket is of no more use.
bool answer_file_request(const Descriptor& socket);

}  // namespace arena::jail::python
