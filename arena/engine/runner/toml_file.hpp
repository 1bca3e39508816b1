#pragma once

#include <toml++/toml.h>

#include <filesystem>
#include <optional>
#include <vector>

#include "base/error.hpp"

namespace arena::runner {

class TomlFile {
 public:
  // Parses the file, within limits of size and nesting. Throws InputError with the file and line.
  explicit TomlFile(std::filesystem::path path);

  const std::filesystem::path& path() const { return path_; }
  const toml::table& root() const { return root_; }
  // Returns the file and line, such as "arena.toml:12".
  std::string origin_of(const toml::node& node) const;
  InputError error(const toml::node& node, const std::string& message) const {
    return {origin_of(node), message};
  }
  // `wanted` follows "Write" in the message.
  InputError wrong_type(std::string_view key, const toml::node& node,
                        const std::string& wanted) const;

 private:
  std::filesystem::path path_;
  toml::table root_;
};

// Values go through the same parsers as flags do, so `games = 5` and `games = "5"` are the same.
// Returns none for a table, a list or a date.
std::optional<std::string> value_as_text(const toml::node& node);

// toml++ sorts keys by name, but the first mistake in the file is the one to report.
std::vector<std::pair<std::string_view, const toml::node*>> in_file_order(const toml::table& table);

}  // namespace arena::runner
