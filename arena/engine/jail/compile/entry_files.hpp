// Reads an entry's files, within limits. This runs in the host and not in a jail, so its work must
// be bounded for any input.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "engine/jail/compile/folder.hpp"
#include "engine/jail/compile/outline.hpp"
#include "engine/jail/compile/terms.hpp"

namespace arena::compile {

constexpr std::uint64_t max_sources_size = 32 * mebibyte;

Language language_of(const std::filesystem::path& file);
bool is_header(const std::filesystem::path& file);

struct Code {
  std::string text;  // in UTF-8, with each #include corrected for Linux
  Outline outline;
  std::set<std::string> included{};  // the entry's own files that it includes
};

class EntryFiles {
 public:
  EntryFiles(std::filesystem::path folder, const std::vector<ListedFile>& files, bool is_one_file);

  // Both throw Refusal.
  std::string bytes_of(const std::filesystem::path& name);
  const Code& code_of(const std::string& name);

 private:
  struct File {
    bool is_ignored = false;
    std::string normalised{};  // computed when it is first needed
  };

  std::optional<std::filesystem::path> resolve(const std::filesystem::path& from,
                                               const std::string& name);

  std::filesystem::path folder_;
  bool is_one_file_;
  // The outer key is the normalised file name, and the inner key is the exact path.
  std::map<std::string, std::map<std::string, File>> by_name_;
  std::map<std::string, Code> code_;
  int count_ = 0;
  std::size_t includes_ = 0;
  std::uint64_t size_ = 0;
};

}  // namespace arena::compile
