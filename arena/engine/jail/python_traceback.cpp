#include "engine/jail/python_traceback.hpp"

#include <unistd.h>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "engine/plugin/file_kind.hpp"

namespace arena::jail {
namespace {

constexpr std::size_t max_calls = 6;

// Returns the function that holds the last of these lines, by their indentation.
std::string function_around(std::span<const std::string> lines) {
  for (auto depth = std::string::npos; !lines.empty(); lines = lines.first(lines.size() - 1)) {
    const auto& line = lines.back();
    const auto start = line.find_first_not_of(" \t");
    // A closing bracket may end the arguments of a def on an earlier line.
    if (start >= depth || line[start] == '#' || line[start] == ')') continue;
    depth = start;
    if (line.compare(start, 4, "def ") == 0)
      return std::string(trimmed(line.substr(start + 4, line.find('(', start) - start - 4)));
  }
  return "<module>";
}

std::vector<std::string> lines_of(const plugin::Snapshot& package,
                                  const plugin::DataIndex::Item& item) {
  std::string text(item.size, 0);
  if (pread(package.file()->get(), text.data(), text.size(), static_cast<off_t>(item.offset)) < 0)
    throw_system_error("read a bot's source");
  return split(text, '\n');
}

}  // namespace

std::vector<PythonCall> calls_in(const plugin::Snapshot& package,
                                 std::span<const std::uint64_t> trace) {
  const auto& items = package.data().items();
  std::vector<PythonCall> calls;
  for (const auto place : trace) {
    const std::size_t file = place >> 32;
    const std::size_t number = place & UINT32_MAX;
    if (file >= items.size() || !plugin::is_python_name(items[file].path)) continue;
    const auto lines = lines_of(package, items[file]);
    if (number == 0 || number > lines.size()) continue;
    const auto shown = [](std::string_view text) {
      return cut_to_width(printable(trimmed(text).substr(0, 1000)), 120);
    };
    PythonCall call{shown(items[file].path), number,
                    shown(function_around(std::span(lines).first(number))),
                    shown(lines[number - 1])};
    // A recursion, or a comprehension, has the same line several times.
    if (calls.empty() || calls.back() != call) calls.push_back(std::move(call));
    if (calls.size() == max_calls) break;
  }
  return calls;
}

}  // namespace arena::jail
