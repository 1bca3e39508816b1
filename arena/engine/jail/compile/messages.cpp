#include "engine/jail/compile/messages.hpp"

#include <algorithm>
#include <vector>

#include "base/unicode.hpp"
#include "base/words.hpp"
#include "engine/jail/compile/job.hpp"

namespace arena::compile {
namespace {

constexpr std::int64_t most_messages = 5;
constexpr std::size_t most_lines_a_message = 12;
constexpr std::size_t most_leading_lines = 3;
constexpr int widest_line = 240;

// Leading lines say how the compiler got to the message that follows them. An excerpt is source.
enum class Role { error, warning, leading, note, excerpt, noise };

// Of GCC, Clang, rustc and their linkers, in the C locale.
Role role_of(std::string_view line) {
  const auto has = [&](auto... parts) { return ((line.find(parts) != line.npos) || ...); };
  const auto starts = [&](auto... parts) { return (line.starts_with(parts) || ...); };
  if (starts("In file included from ", "                 from ")) return Role::noise;
  if (starts(" ", "\t")) return Role::excerpt;
  if (starts("collect2:", "error: aborting due to", "compilation terminated", "For more inform",
             "Some errors have detailed") ||
      has("linker command failed with", " generated.", " emitted", "Assembler messages:") ||
      line.empty()) {
    return Role::noise;
  }
  if (starts("error") || has(": error: ", ": fatal error: ", ": Error: ", ": Fatal error: ",
                             ": undefined reference", ": multiple definition")) {
    return Role::error;
  }
  if (starts("warning") || has(": warning: ")) return Role::warning;
  if (has(": note: ")) return Role::note;
  return has(": In ", ": At ", ":   ", ": in function") ? Role::leading : Role::excerpt;
}

// The linker and the assembler name themselves, and files that the author has never seen.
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

std::string shown(std::string_view line) {
  std::string text(without_tools(line.substr(0, 4 * widest_line)));
  std::ranges::replace(text, '\t', ' ');
  if (const auto start = text.find(output_folder), end = text.find(".o:", start);
      end != text.npos) {
    text.erase(start, end + 3 - start);
  }
  return cut_to_width(printable(text), widest_line);
}

// Of each message, the lines that lead to it or follow it in the author's own files, and not the
// many in the system's headers.
std::string first_of(Role wanted, std::string_view messages) {
  std::vector<std::string> lines;
  std::vector<std::string> leading;
  std::int64_t found = 0;
  std::size_t room = 0;
  bool is_muted = false;
  for (const auto& line : split(messages, '\n')) {
    const auto role = role_of(line);
    const bool is_own = !without_tools(line).starts_with('/');
    if (role == Role::noise) continue;
    if (role != Role::excerpt) is_muted = role == Role::leading || (role == Role::note && !is_own);
    if (role == Role::leading && is_own) {
      if (leading.size() == most_leading_lines) leading.pop_back();
      leading.push_back(shown(line));
    } else if (role == Role::error || role == Role::warning) {
      room = role == wanted && ++found <= most_messages ? most_lines_a_message : 0;
      if (room > 0) lines.insert(lines.end(), leading.begin(), leading.end());
    }
    if (role != Role::leading && role != Role::excerpt) leading.clear();
    if (is_muted || room == 0) continue;
    lines.push_back(shown(line));
    --room;
  }
  if (found > most_messages)
    lines.push_back("... and " + grouped(found - most_messages) + " more.");
  return joined(lines, "\n");
}

}  // namespace

std::string first_errors(std::string_view messages) {
  if (auto errors = first_of(Role::error, messages); !errors.empty()) return errors;
  auto lines = split(trimmed(messages), '\n');
  lines.resize(std::min(lines.size(), most_lines_a_message));
  for (auto& line : lines) line = shown(line);
  return joined(lines, "\n");
}

std::string without_quotations(std::string_view messages) {
  auto lines = split(messages, '\n');
  std::erase_if(lines, [](const std::string& line) {
    const auto digits = line.find(':') + 1;
    const auto end = line.find_first_not_of("0123456789", digits);
    return line.starts_with(' ') || line.find(" | ") != line.npos ||
           (digits > 0 && end > digits && end != line.npos && line[end] == ':');
  });
  return joined(lines, "\n");
}

std::string first_warnings(std::string_view messages) { return first_of(Role::warning, messages); }

}  // namespace arena::compile
