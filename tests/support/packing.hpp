// Writes archives, sound or not.
#pragma once

#include <string>
#include <vector>

namespace arena::test {

struct Packed {
  enum class Kind { file, symbolic_link, hard_link };
  std::string path;
  std::string bytes{};  // of a link, its target
  Kind kind = Kind::file;
};

// The extension says which kind: .zip, .7z, .tar, .tar.gz and so on. `options` are libarchive's.
std::string packed(const std::string& extension, const std::vector<Packed>& members,
                   const std::string& options = "");

}  // namespace arena::test
