#include "engine/jail/compile/messages.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "base/unicode.hpp"
#include "base/words.hpp"
#include "engine/jail/compile/job.hpp"

namespace arena::compile {
namespace {

constexpr std::int64_t max_messages = 5;
constexpr std::size_t max_lines_per_message = 12;
constexpr std::size_t max_leading_lines = 3;
constexpr int max_line_width = 240;

// The kinds of line in a compiler's output. A `leading` line comes before a message and gives its
// context, such as "In function". An `excerpt` quotes the source.
enum class LineKind { error, warning, leading, note, excerpt, noise };

// Understands GCC, Clang, rustc and their linkers, in the C locale.
LineKind kind_of(std::string_view line) {
  const auto starts = [&](auto... parts) { return (line.starts_with(parts) || ...); };
  if (starts("In file included from ", "                 from ")) return LineKind::noise;
  if (starts(" ", "\t")) return LineKind::excerpt;
  if (starts("collect2:", "error: aborting due to", "compilation terminated", "For more inform",
             "Some errors have detailed") ||
      contains_any(
          line, {"linker command failed with", " generated.", " emitted", "Assembler messages:"}) ||
      line.empty()) {
    return LineKind::noise;
  }
  if (starts("error") ||
      contains_any(line, {": error: ", ": fatal error: ", ": Error: ", ": Fatal error: ",
                          ": undefined reference", ": multiple definition"})) {
    return LineKind::error;
  }
  if (starts("warning") || contains_any(line, {": warning: "})) return LineKind::warning;
  if (contains_any(line, {": note: "})) return LineKind::note;
  return contains_any(line, {": In ", ": At ", ":   ", ": in function"}) ? LineKind::leading
                                                                         : LineKind::excerpt;
}

// Removes the names of the linker, the assembler and temporary files, which mean nothing to the
// author.
std::string_view without_tools(std::string_view line) {
  if (const auto end = line.find("ld: "); line.starts_with('/') && line.find(' ') == end + 3) {
    line.remove_prefix(end + 4);
  }
  if (const auto end = line.find(": "); line.starts_with("out/cc") && end != line.npos) {
    line.remove_prefix(end + 2);
  }
  if (const auto end = line.find(".o:"); line.starts_with(output_folder) && end != line.npos) {
    line = trimmed(line.substr(end + 3));
  }
  while (line.starts_with("./")) line.remove_prefix(2);
  return line;
}

std::string for_display(std::string_view line) {
  std::string text(without_tools(line.substr(0, 4 * max_line_width)));
  std::ranges::replace(text, '\t', ' ');
  if (const auto start = text.find(output_folder), end = text.find(".o:", start);
      end != text.npos) {
    text.erase(start, end + 3 - start);
  }
  // Newer linkers put a place in the machine code after the line's number.
  if (const auto start = text.find(":(.text"), end = text.find("): ", start);
      end != text.npos && start > 0 && is_digits(text.substr(start - 1, 1))) {
    text.erase(start, end + 1 - start);
  }
  return cut_to_width(printable(text), max_line_width);
}

// Returns the first few errors or warnings. Each keeps its context lines from the author's own
// files, but not the many from system headers.
std::string first_messages(LineKind wanted, std::string_view messages) {
  std::vector<std::string> lines;
  std::vector<std::string> leading;
  std::int64_t found = 0;
  std::size_t lines_left = 0;
  bool is_muted = false;
  for (const auto& line : split(messages, '\n')) {
    const auto kind = kind_of(line);
    const bool is_own = !without_tools(line).starts_with('/');
    if (kind == LineKind::noise) continue;
    if (kind != LineKind::excerpt)
      is_muted = kind == LineKind::leading || (kind == LineKind::note && !is_own);
    if (kind == LineKind::leading && is_own) {
      if (leading.size() == max_leading_lines) leading.pop_back();
      leading.push_back(for_display(line));
    } else if (kind == LineKind::error || kind == LineKind::warning) {
      lines_left = kind == wanted && ++found <= max_messages ? max_lines_per_message : 0;
      if (lines_left > 0) lines.insert(lines.end(), leading.begin(), leading.end());
    }
    if (kind != LineKind::leading && kind != LineKind::excerpt) leading.clear();
    if (is_muted || lines_left == 0) continue;
    lines.push_back(for_display(line));
    --lines_left;
  }
  if (found > max_messages)
    lines.push_back(fmt::format("... and {} more.", grouped(found - max_messages)));
  return joined(lines, "\n");
}

}  // namespace

bool contains_any(std::string_view text, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(parts, [&](auto part) { return text.find(part) != text.npos; });
}

std::string first_errors(std::string_view messages) {
  if (auto errors = first_messages(LineKind::error, messages); !errors.empty()) return errors;
  auto lines = split(trimmed(messages), '\n');
  lines.resize(std::min(lines.size(), max_lines_per_message));
  for (auto& line : lines) line = for_display(line);
  return joined(lines, "\n");
}

std::string without_source_lines(std::string_view messages) {
  auto lines = split(messages, '\n');
  std::erase_if(lines, [](const std::string& line) {
    const auto digits = line.find(':') + 1;
    const auto end = line.find_first_not_of("0123456789", digits);
    return line.starts_with(' ') || line.find(" | ") != line.npos ||
           (digits > 0 && end > digits && end != line.npos && line[end] == ':');
  });
  return joined(lines, "\n");
}

std::string first_warnings(std::string_view messages) {
  return first_messages(LineKind::warning, messages);
}

}  // namespace arena::compile
