#include "common/starters/templates.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/quantity.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"

namespace arena::starters {

Files files_in(const std::filesystem::path& folder, const std::string& prefix) {
  if (!is_folder(folder)) {
    throw MachineError(
        fmt::format("{} is missing. Install the arena again.", printable(folder.string())));
  }
  Files files;
  for (const auto& file : std::filesystem::recursive_directory_iterator(folder)) {
    if (file.is_directory()) continue;
    files[prefix + file.path().lexically_relative(folder).string()] = read_file(file, gibibyte);
  }
  return files;
}

Templates::Templates(const std::filesystem::path& sdk) : folder_(sdk / "starters") {
  add_parts("any");
}

void Templates::add_parts(const std::string& name) {
  const auto file = folder_ / "parts" / (name + ".txt");
  if (!std::filesystem::exists(file)) return;
  std::string* part = nullptr;
  for (const auto& line : split(read_file(file, mebibyte), '\n')) {
    if (line.starts_with('@') && line.find('@', 1) == std::string::npos) {
      part = &(parts_[line.substr(1)] = "");
    } else if (part != nullptr) {
      *part += line + "\n";
    }
  }
}

std::string Templates::text_of(const std::string& name) const {
  if (values_.contains(name)) return values_.at(name);
  if (parts_.contains(name)) return fill(trimmed(parts_.at(name)));
  throw MachineError(fmt::format("the templates in {} lack {}. Install the arena again.",
                                 printable(folder_.string()), in_quotes(name)));
}

std::string Templates::fill(std::string_view text) const {
  std::vector<std::string> lines;
  for (const auto& line : split(text, '\n')) {
    // Each line of a name's text is indented as the name is.
    const auto line_break = "\n" + line.substr(0, line.find_first_not_of(' '));
    auto pieces = split(line, '@');
    for (std::size_t name = 1; name < pieces.size(); name += 2) {
      pieces[name] = joined(split(text_of(pieces[name]), '\n'), line_break);
    }
    lines.push_back(joined(pieces, ""));
  }
  return joined(lines, "\n");
}

Files Templates::filled(const std::string& folder) const {
  Files files;
  for (const auto& [name, text] : files_in(folder_ / folder)) {
    files[std::filesystem::path(name).replace_extension()] = fill(text);
  }
  return files;
}

std::string Templates::filled(const std::string& folder, const std::string& file) const {
  return fill(files_in(folder_ / folder).at(file + ".in"));
}

std::string literal_of(std::string_view text) {
  std::string literal = "\"";
  for (const unsigned char letter : normalised(text)) {
    if (letter == '"' || letter == '\\') literal += '\\';
    if (letter < ' ' || letter == 0x7F) {
      literal += fmt::format("\\u{:04X}", letter);
    } else {
      literal += static_cast<char>(letter);
    }
  }
  return literal + '"';
}

}  // namespace arena::starters
