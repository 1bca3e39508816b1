#include "common/starters/game_facts.hpp"

#include <algorithm>

#include "base/quantity.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"

namespace arena::starters {
namespace {

std::string moves_text(const plugin::Rules& rules) {
  const auto& names = rules.move_names();
  if (rules.table().move_name == nullptr) {
    return "A move is a number from 0 to " + std::to_string(names.size() - 1) + ".";
  }
  std::vector<std::string> moves;
  moves.reserve(names.size());
  for (const auto& name : names) moves.push_back(std::to_string(moves.size()) + " " + name);
  return "The moves are " + printable(listed(moves)) + ".";
}

std::string meaning_of(const plugin::Parameter& parameter) {
  const auto range =
      " (" + number_text(parameter.minimum) + " to " + number_text(parameter.maximum) + ")";
  return printable(parameter.summary) + (parameter.has_range() ? range : "");
}

std::string table_cell(const std::string& text) {
  return " " + joined(split(printable(text), '|'), "\\|") + " |";
}

std::string parameters_table(const plugin::Rules& rules) {
  if (rules.settings().empty()) return "The game has no parameters.";
  std::string table = "| Parameter | Here | Meaning |\n|---|---|---|";
  auto parameter = rules.game().parameters().begin();
  for (const auto& value : rules.settings()) {
    table += "\n|" + table_cell("`" + value.name + "`") + table_cell(value.text) +
             table_cell(meaning_of(*parameter++));
  }
  return table;
}

// The lines under [game] in arena.toml.
std::string configuration_keys(const plugin::Rules& rules) {
  std::vector<std::string> lines;
  auto parameter = rules.game().parameters().begin();
  for (const auto& value : rules.settings()) {
    const bool is_bare = !parameter->is_list() && parameter->type != ARENA_TEXT &&
                         (parameter->type != ARENA_REAL || value.text.size() < 16);
    auto line = printable(value.name) + " = " + (is_bare ? value.text : literal_of(value.text));
    line.resize(std::max<std::size_t>(line.size(), 26), ' ');
    const auto meaning = meaning_of(*parameter++);
    if (value.name == name_key) continue;
    lines.emplace_back(trimmed(line + (meaning.empty() ? "" : " # " + meaning)));
  }
  return joined(lines, "\n");
}

}  // namespace

void describe_game(const plugin::Rules& rules, bool shipped, Templates& templates) {
  if (rules.has(ARENA_OPEN_INFORMATION)) templates.add_parts("open");
  if (shipped) templates.add_parts("games/" + rules.game().name());
  templates.set("game", rules.game().name());
  templates.set("summary", printable(rules.game().summary()));
  templates.set("moves", moves_text(rules));
  templates.set("parameters", parameters_table(rules));
  templates.set("game_keys", configuration_keys(rules));
}

}  // namespace arena::starters
