// The files in sdk/starters, whose README.md describes their form.
#pragma once

#include <string_view>

#include "base/file_tree.hpp"

namespace arena::starters {

// Reads all files of a folder that the arena has written, and puts `prefix` before each path.
Files files_in(const std::filesystem::path& folder, const std::string& prefix = "");

class Templates {
 public:
  explicit Templates(const std::filesystem::path& sdk);

  // Adds the sections of parts/NAME.txt, if there is such a file.
  void add_parts(const std::string& name);
  // Makes `name` stand for the text. Unlike in a section, an @ in this text has no special meaning.
  void set(const std::string& name, std::string text) { values_[name] = std::move(text); }
  // Makes `name` stand for that section.
  void choose(const std::string& name, const std::string& part) { parts_[name] = parts_.at(part); }

  std::string text_of(const std::string& name) const;
  // Returns the files of one folder of templates, with each @name@ replaced by its text.
  Files filled(const std::string& folder) const;
  std::string filled(const std::string& folder, const std::string& file) const;

 private:
  std::string fill(std::string_view text) const;

  std::filesystem::path folder_;
  std::map<std::string, std::string> values_;
  std::map<std::string, std::string> parts_;
};

// Returns a string literal that is valid in both C++ and TOML.
std::string literal_of(std::string_view text);

}  // namespace arena::starters
