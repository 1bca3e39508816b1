#include "common/starters/chosen_game.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/quantity.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "engine/admission/game_folder.hpp"
#include "engine/plugin/game_table.hpp"

namespace arena::starters {
namespace {

std::string moves_text(const plugin::Rules& rules) {
  const auto& names = rules.move_names();
  const bool has_orders = rules.has(ARENA_ORDERS);
  if (const int size = rules.shape().order_size; size > 1)
    return fmt::format("An order is {} numbers in a row, each from 0 to {}.", size,
                       names.size() - 1);
  if (rules.table().move_name == nullptr) {
    return fmt::format("{} is a number from 0 to {}.", has_orders ? "An order" : "A move",
                       names.size() - 1);
  }
  std::vector<std::string> moves;
  moves.reserve(names.size());
  for (const auto& name : names) moves.push_back(fmt::format("{} {}", moves.size(), name));
  return fmt::format("The {} are {}.", has_orders ? "orders" : "moves", printable(listed(moves)));
}

std::string meaning_of(const plugin::Parameter& parameter) {
  if (!parameter.has_range()) return printable(parameter.summary);
  return fmt::format("{} ({} to {})", printable(parameter.summary), number_text(parameter.minimum),
                     number_text(parameter.maximum));
}

std::string table_cell(const std::string& text) {
  return joined(split(printable(text), '|'), "\\|");
}

std::string parameters_table(const plugin::Rules& rules) {
  if (rules.settings().empty()) return "The game has no parameters.";
  std::string table = "| Parameter | Here | Meaning |\n|---|---|---|";
  auto parameter = rules.game().parameters().begin();
  for (const auto& value : rules.settings()) {
    table += fmt::format("\n| `{}` | {} | {} |", table_cell(value.name), table_cell(value.text),
                         table_cell(meaning_of(*parameter++)));
  }
  return table;
}

// Returns the lines under [game] in arena.toml.
std::string configuration_keys(const plugin::Rules& rules) {
  std::vector<std::string> lines;
  auto parameter = rules.game().parameters().begin();
  for (const auto& value : rules.settings()) {
    const bool needs_no_quotes = !parameter->is_list() && parameter->type != ARENA_TEXT &&
                                 (parameter->type != ARENA_REAL || value.text.size() < 16);
    auto line =
        printable(value.name) + " = " + (needs_no_quotes ? value.text : literal_of(value.text));
    line.resize(std::max<std::size_t>(line.size(), 26), ' ');
    const auto meaning = meaning_of(*parameter++);
    if (value.name == name_key) continue;
    lines.emplace_back(trimmed(line + (meaning.empty() ? "" : " # " + meaning)));
  }
  return joined(lines, "\n");
}

// Makes a README a section of another: its title is dropped, and its headings go one level down.
std::string as_section(const std::string& readme) {
  auto lines = split(trimmed(readme), '\n');
  if (lines.front().starts_with("# ")) lines.erase(lines.begin());
  bool is_code = false;
  for (auto& line : lines) {
    is_code ^= line.starts_with("```");
    if (!is_code && line.starts_with('#')) line.insert(0, "#");
  }
  return std::string(trimmed(joined(lines, "\n")));
}

// A starter declares all numbers of seats that the game's parameter allows.
int max_seats_of(const plugin::Rules& rules) {
  const auto& parameters = rules.game().parameters();
  const auto seats = std::ranges::find(parameters, "seats", &plugin::Parameter::name);
  const double allowed = seats != parameters.end() ? seats->maximum : 0;
  return static_cast<int>(std::clamp<double>(allowed, rules.seats(), plugin::max_seats));
}

}  // namespace

bool is_for_searching(const plugin::Rules& rules) {
  return rules.has(ARENA_OPEN_INFORMATION) && !rules.has(ARENA_ORDERS) && max_seats_of(rules) == 2;
}

void describe_game(const plugin::Rules& rules, bool shipped, Templates& templates) {
  if (is_for_searching(rules)) templates.add_parts("open");
  if (rules.has(ARENA_ORDERS)) templates.add_parts("orders");
  templates.set("max_seats", std::to_string(max_seats_of(rules)));
  if (shipped) templates.add_parts("games/" + rules.game().name());
  templates.set("game", rules.game().name());
  templates.set("summary", printable(rules.game().summary()));
  templates.set("moves", moves_text(rules));
  templates.set("parameters", parameters_table(rules));
  templates.set("opponents",
                joined(std::vector(rules.seats() - 1, templates.text_of("opponent")), " "));
  templates.set("game_keys", configuration_keys(rules));
}

plugin::Settings ChosenGame::given_settings() const {
  auto given = rules->settings();
  std::erase_if(given, [&](const auto& value) {
    return std::ranges::count(located.assignments, value.name, &plugin::Assignment::key) == 0;
  });
  return given;
}

std::string ChosenGame::text(const std::string& path, const plugin::Settings& settings) const {
  return plugin::rules_text(located.shipped ? located.path.stem().string() : path, settings);
}

std::string ChosenGame::shell_argument(const std::string& path) const {
  return shell_word(text(path, given_settings()));
}

ChosenGame choose_game(const admission::Catalogue& catalogue, const GameChoice& choice,
                       Templates& templates) {
  const auto mention =
      choice ? *choice : admission::PluginName{templates.text_of("usual_game"), ""};
  ChosenGame game{mention, catalogue.locate(admission::Kind::game, mention),
                  catalogue.load_rules(mention)};
  describe_game(*game.rules, game.located.shipped, templates);
  if (const auto text = admission::file_of_game(game.located, "README.md"))
    templates.set("rules", as_section(*text));
  return game;
}

}  // namespace arena::starters
