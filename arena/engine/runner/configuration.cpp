#include "engine/runner/configuration.hpp"

#include <algorithm>
#include <sstream>

#include "base/error.hpp"
#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "engine/runner/toml_file.hpp"

namespace arena::runner {
namespace {

std::vector<std::string> keys_of(std::string_view section) {
  std::vector<std::string> keys;
  for (const auto& known : plan_keys()) {
    if (known.section == section) keys.emplace_back(known.key);
  }
  if (section.empty())
    keys.insert(keys.end(),
                {"game", "bots", "tournament", "stage", "limits", "compile", "rubric", "serve"});
  if (section == "stage") keys.insert(keys.end(), {"format", "games", "swiss_rounds"});
  if (section == "bots") keys.insert(keys.end(), {"folder", "house"});
  return keys;
}

// Empty if no section has such a key.
std::string misplaced(std::string_view key) {
  for (const std::string home : {"", "bots", "tournament", "stage", "limits", "compile"}) {
    if (std::ranges::count(keys_of(home), key) == 0) continue;
    const auto heading = home == "stage" ? "a [[stage]]" : "[" + home + "]";
    return "the key " + in_quotes(key) + " is in the wrong place. Move it " +
           (home.empty() ? "above the first [section]." : "under " + heading + ".");
  }
  return {};
}

std::string unknown_key(std::string_view section, std::string_view key) {
  const auto advice = misplaced(key);
  return advice.empty() ? unknown_word("key", key, keys_of(section)) : advice;
}

class Reader {
 public:
  explicit Reader(std::filesystem::path path) : path_(std::move(path)) {}

  Plan read() {
    const auto root = read_toml_file(path_);
    read_section("", root);
    if (const auto* format = root["tournament"]["format"].node();
        format != nullptr && !plan_.stages.empty()) {
      throw InputError(origin_of(*format), "each [[stage]] has its own format. Remove this one.");
    }
    return plan_;
  }

 private:
  std::string origin_of(const toml::node& node) const {
    return printable(path_.string()) + ":" + std::to_string(node.source().begin.line);
  }

  InputError wrong_type(std::string_view key, const toml::node& node,
                        const std::string& wanted) const {
    return {origin_of(node), printable(key) + " has the wrong type. Write " + wanted + "."};
  }

  // Values go through the same readers as flags do, so `games = 5` and `games = "5"` are the same.
  std::optional<std::string> as_typed(const toml::node& node) const {
    if (const auto* text = node.as_string()) return text->get();
    if (const auto* integer = node.as_integer()) return std::to_string(integer->get());
    if (const auto* real = node.as_floating_point()) return number_text(real->get());
    if (const auto* boolean = node.as_boolean()) return boolean->get() ? "true" : "false";
    return std::nullopt;
  }

  admission::Mention mention(std::string_view key, const toml::node& node) const {
    if (!node.is_string()) throw wrong_type(key, node, "a text in quotes");
    const auto& text = node.as_string()->get();
    if (text.empty() || text.find('\0') != std::string::npos) {
      throw InputError(origin_of(node),
                       printable(key) + " names nothing. Fill it in, or leave it out.");
    }
    return {text, origin_of(node), path_.parent_path()};
  }

  // toml++ sorts keys by name; the first mistake in the file is the one to report.
  static auto in_file_order(const toml::table& table) {
    std::vector<std::pair<std::string_view, const toml::node*>> items;
    for (const auto& [key, node] : table) items.emplace_back(key.str(), &node);
    std::ranges::stable_sort(items, {},
                             [](const auto& item) { return item.second->source().begin.line; });
    return items;
  }

  void read_section(std::string_view section, const toml::table& table) {
    for (const auto& [key, node] : in_file_order(table)) {
      if (section == "game") {
        read_game_key(key, *node);
      } else if (std::ranges::count(keys_of(section), key) == 0) {
        throw InputError(origin_of(*node), unknown_key(section, key));
      } else if (section == "bots") {
        read_bots_key(key, *node);
      } else if (const auto known = std::ranges::find(plan_keys(), key, &PlanKey::key);
                 known != plan_keys().end()) {
        read_plan_key(*known, *node);
      } else if (key == "stage") {
        read_stages(*node);
      } else if (key == "rubric" && node->is_table()) {
        keep_rubric(*node->as_table());
      } else if (key == "serve" && node->is_table()) {
        keep_serve(*node->as_table());
      } else if (node->is_table()) {
        read_section(key, *node->as_table());
      } else {
        throw wrong_type(key, *node,
                         "it as a section, [" + std::string(key) + "], with keys below it");
      }
    }
    if (section == "game" && !plan_.game) {
      std::vector<std::string> keys;
      keys.reserve(plan_.game_settings.size());
      for (const auto& setting : plan_.game_settings) keys.push_back(setting.key);
      const auto slip = nearest_spelling("name", keys);
      throw InputError(origin_of(slip ? *table.get(*slip) : table),
                       slip ? unknown_word("key", *slip, {"name"})
                            : "[game] has no name. Add one, as name = \"...\"; see `arena list`.");
    }
  }

  // A stage's keys are read as those of [tournament] are, so that is set aside meanwhile.
  void read_stages(const toml::node& node) {
    if (!node.is_array_of_tables()) {
      throw wrong_type("stage", node, "[[stage]], in double brackets, above each stage's keys");
    }
    const auto tournament = plan_.tournament;
    for (const auto& item : *node.as_array()) {
      plan_.tournament = {.games = 0};
      read_section("stage", *item.as_table());
      check_stage(plan_.tournament, *item.as_table());
      plan_.stages.push_back(plan_.tournament);
    }
    plan_.tournament = tournament;
  }

  void keep_rubric(const toml::table& table) {
    const auto index = plan_.rubric.size();
    plan_.rubric.push_back({origin_of(table)});
    for (const auto& [key, node] : in_file_order(table)) {
      if (index == 0 && key == "goal" && node->is_array_of_tables()) {
        for (const auto& goal : *node->as_array()) keep_rubric(*goal.as_table());
      } else if (const auto text = as_typed(*node)) {
        plan_.rubric[index].keys.push_back({std::string(key), *text, origin_of(*node)});
      } else {
        throw wrong_type(key, *node,
                         "a number or a text in quotes, or [[rubric.goal]] above each goal's keys");
      }
    }
  }

  void keep_serve(const toml::table& table) {
    plan_.serve.origin = origin_of(table);
    const auto keep = [&](std::string_view key, const toml::node& node) {
      auto text = as_typed(node);
      if (const auto* moment = node.as_date_time()) text = (std::ostringstream() << *moment).str();
      if (!text) throw wrong_type(key, node, "a number, a text in quotes, or a date with a time");
      plan_.serve.keys.push_back({std::string(key), *text, origin_of(node)});
    };
    for (const auto& [key, node] : in_file_order(table)) {
      if (const auto* list = node->as_array()) {
        for (const auto& item : *list) keep(key, item);
      } else {
        keep(key, *node);
      }
    }
  }

  void check_stage(const contest::Stage& stage, const toml::table& table) const {
    if (std::ssize(plan_.stages) == contest::most_stages) {
      throw InputError(
          origin_of(table),
          "a contest has at most " + counted(contest::most_stages, "stage") + ". Remove some.");
    }
    if (!table.contains("format")) {
      throw InputError(origin_of(table), "this [[stage]] has no format. Add one of " +
                                             listed(contest::format_names()) + ".");
    }
    if (plan_.stages.empty() && stage.best > 0) {
      throw InputError(
          origin_of(*table.get("best")),
          "everybody plays the first stage. Move `best` to the stage that they go on to.");
    }
    if (stage.swiss_rounds > 0 && stage.format != contest::Format::swiss) {
      throw InputError(origin_of(*table.get("swiss_rounds")),
                       "this stage is not a Swiss. Remove swiss_rounds, or change its format.");
    }
  }

  void read_plan_key(const PlanKey& known, const toml::node& node) {
    const auto text = node.is_boolean() ? std::nullopt : as_typed(node);
    if (!text) throw wrong_type(known.key, node, "a number or a text in quotes");
    at_origin(origin_of(node) + ": " + std::string(known.key), [&] { known.read(plan_, *text); });
  }

  void read_game_key(std::string_view key, const toml::node& node) {
    if (key == "name") {
      plan_.game = mention(key, node);
      return;
    }
    std::vector<std::string> items;
    const auto add = [&](const toml::node& item) {
      const auto text = as_typed(item);
      if (!text) throw wrong_type(key, item, "a number, true or false, a text, or a list of those");
      items.push_back(*text);
    };
    if (const auto* list = node.as_array()) {
      for (const auto& item : *list) add(item);
    } else {
      add(node);
    }
    plan_.game_settings.push_back(
        {std::string(key), joined(items, "-"), origin_of(node), misplaced(key)});
  }

  void read_bots_key(std::string_view key, const toml::node& node) {
    if (key == "folder") {
      plan_.folder = mention(key, node);
    } else if (const auto* list = node.as_array()) {
      for (const auto& item : *list) plan_.bots.push_back(mention("a house bot", item));
    } else {
      throw wrong_type(key, node, R"(a list, as ["one", "another"])");
    }
  }

  std::filesystem::path path_;
  Plan plan_;
};

}  // namespace

Plan read_configuration(const std::filesystem::path& path) { return Reader(path).read(); }

}  // namespace arena::runner
