// Reads an entry's files within the limits. This runs in the host, before any jail, so the work is
// bounded whatever they hold.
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

constexpr std::uint64_t largest_sources = 32 * mebibyte;

Language language_of(const std::filesystem::path& file);
bool is_header(const std::filesystem::path& file);

struct Code {
  std::string text;  // in UTF-8, with each #include spelt as Linux needs it
  Outline outline;
  std::set<std::string> included{};  // of the entry's own files
};

class EntryFiles {
 public:
  EntryFiles(std::filesystem::path folder, const std::vector<ListedFile>& files, bool is_one_file);

  // Both throw Refusal.
  std::string bytes_of(const std::filesystem::path& name);
  const Code& code_of(const std::string& name);

 private:
  struct Namesake {
    bool is_aside = false;
    std::string loose_path{};  // once it is needed
  };

  std::optional<std::filesystem::path> resolve(const std::filesystem::path& from,
                                               const std::string& name);

  std::filesystem::path folder_;
  bool is_one_file_;
  std::map<std::string, std::map<std::string, Namesake>> by_name_;  // loosely, then by path
  std::map<std::string, Code> code_;
  int count_ = 0;
  std::size_t includes_ = 0;
  std::uint64_t size_ = 0;
};

}  // namespace arena::compile
