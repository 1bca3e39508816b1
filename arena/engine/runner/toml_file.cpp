#include "engine/runner/toml_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/file.hpp"
#include "base/quantity.hpp"
#include "base/saved_text.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"

namespace arena::runner {
namespace {

constexpr std::uint64_t max_file_size = mebibyte;
constexpr int max_nesting = 32;

// Returns the end of the string or comment that starts at `at`, or `at` + 1 if none starts there.
std::size_t end_of_token(std::string_view text, std::size_t at) {
  const char first = text[at];
  if (first == '#') return std::min(text.find('\n', at), text.size());
  if (first != '"' && first != '\'') return at + 1;
  const std::string quote(text.substr(at, 3) == std::string(3, first) ? 3 : 1, first);
  for (at += quote.size(); at < text.size() && text.substr(at, quote.size()) != quote; ++at) {
    if (first == '"' && text[at] == '\\') ++at;
  }
  at += quote.size();
  // A long string may end in one or two quotes of its own.
  while (quote.size() == 3 && at < text.size() && text[at] == first) ++at;
  return at;
}

// This runs before parsing. toml++ recurses on each part of a dotted key, and could overflow the
// stack.
void refuse_deep_nesting(std::string_view text, const std::string& file) {
  int brackets = 0;
  int dots = 0;
  for (std::size_t at = 0; at < text.size(); at = end_of_token(text, at)) {
    const char letter = text[at];
    if (letter == '[' || letter == '{') ++brackets;
    if (letter == ']' || letter == '}') brackets = std::max(brackets - 1, 0);
    if (letter == '.') ++dots;
    if (letter == '\n' || letter == ',' || letter == '=') dots = 0;
    if (brackets + dots > max_nesting) {
      throw InputError(
          origin_at(file, text, at),
          fmt::format("this is nested deeper than the limit of {}. A configuration needs only two.",
                      counted(max_nesting, "level")));
    }
  }
}

std::string advice_for(std::string_view line) {
  if (line.starts_with("```")) return "Take out this line, which belongs to Markdown.";
  for (const char* odd_space : {"\u00A0", "\u3000", "\u200B"}) {
    if (line.find(odd_space) != std::string_view::npos) {
      return "It holds a no-break or other special space. Type its spaces again.";
    }
  }
  for (const char* typographic : {"“", "”", "‘", "’"}) {
    if (line.find(typographic) != std::string_view::npos) return "Use straight quotes (\").";
  }
  if (line.find('\\') != std::string_view::npos) return "Write paths with /, not \\.";
  return R"(Write [section] or key = value, each once, with texts and units in quotes: "100ms".)";
}

toml::table read_toml_file(const std::filesystem::path& path) {
  const auto file = printable(path.string());
  const auto text =
      decode_saved_text(at_origin(file, [&] { return read_file(path, max_file_size); }), file);
  refuse_deep_nesting(text, file);
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    const auto lines = split(text, '\n');
    const auto number = std::clamp<std::size_t>(error.source().begin.line, 1, lines.size());
    const auto& line = lines[number - 1];
    throw InputError(fmt::format("{}:{}: this is not valid TOML ({}).\n  {}\n{}", file, number,
                                 printable(error.description()),
                                 cut_to_width(printable(trimmed(line).substr(0, 1000)), 100),
                                 advice_for(line)));
  }
}

}  // namespace

TomlFile::TomlFile(std::filesystem::path path)
    : path_(std::move(path)), root_(read_toml_file(path_)) {}

std::string TomlFile::origin_of(const toml::node& node) const {
  return fmt::format("{}:{}", printable(path_.string()), node.source().begin.line);
}

InputError TomlFile::wrong_type(std::string_view key, const toml::node& node,
                                const std::string& wanted) const {
  return error(node, fmt::format("{} has the wrong type. Write {}.", printable(key), wanted));
}

std::optional<std::string> value_as_text(const toml::node& node) {
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* integer = node.as_integer()) return std::to_string(integer->get());
  if (const auto* real = node.as_floating_point()) return number_text(real->get());
  if (const auto* boolean = node.as_boolean()) return boolean->get() ? "true" : "false";
  return std::nullopt;
}

std::vector<std::pair<std::string_view, const toml::node*>> in_file_order(
    const toml::table& table) {
  std::vector<std::pair<std::string_view, const toml::node*>> items;
  for (const auto& [key, node] : table) items.emplace_back(key.str(), &node);
  std::ranges::stable_sort(items, {},
                           [](const auto& item) { return item.second->source().begin.line; });
  return items;
}

}  // namespace arena::runner
