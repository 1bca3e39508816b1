#include "engine/runner/configuration.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/file.hpp"
#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"

namespace arena::runner {
namespace {

std::vector<std::string> keys_of(std::string_view section) {
  std::vector<std::string> keys;
  for (const auto& known : plan_keys()) {
    if (known.section == section) keys.emplace_back(known.key);
  }
  if (section.empty())
    keys.insert(keys.end(), {"game", "bots", "tournament", "stage", "limits", "compile"});
  if (section == "stage") keys.insert(keys.end(), {"format", "games", "swiss_rounds"});
  if (section == "bots") keys.insert(keys.end(), {"folder", "house"});
  return keys;
}

// Says in which section the key belongs. Returns an empty text if no section has such a key.
std::string wrong_place_advice(std::string_view key) {
  for (const std::string section : {"", "bots", "tournament", "stage", "limits", "compile"}) {
    if (std::ranges::count(keys_of(section), key) == 0) continue;
    const auto place =
        section == "stage" ? "under a [[stage]]" : fmt::format("under [{}]", section);
    return fmt::format("the key {} is in the wrong place. Move it {}.", in_quotes(key),
                       section.empty() ? "above the first [section]" : place);
  }
  return {};
}

class Reader {
 public:
  Reader(const TomlFile& file, std::span<const std::string> other_tables)
      : file_(file), other_tables_(other_tables) {}

  Plan read() {
    const auto& root = file_.root();
    read_section("", root);
    if (const auto* format = root["tournament"]["format"].node();
        format != nullptr && !plan_.stages.empty()) {
      throw file_.error(*format, "each [[stage]] has its own format. Remove this one.");
    }
    // A name without a slash is a program on the PATH, unless there is such a folder.
    auto& python = plan_.compiling.python;
    if (const auto beside = file_.path().parent_path() / python;
        !python.empty() && (python.has_parent_path() || is_folder(beside)))
      python = beside;
    return plan_;
  }

 private:
  admission::PluginName mention(std::string_view key, const toml::node& node) const {
    if (!node.is_string()) throw file_.wrong_type(key, node, "a text in quotes");
    const auto& text = node.as_string()->get();
    if (text.empty() || text.find('\0') != std::string::npos) {
      throw file_.error(
          node, fmt::format("{} names nothing. Fill it in, or leave it out.", printable(key)));
    }
    return {text, file_.origin_of(node), file_.path().parent_path()};
  }

  void read_section(std::string_view section, const toml::table& table) {
    auto keys = keys_of(section);
    if (section.empty()) keys.insert(keys.end(), other_tables_.begin(), other_tables_.end());
    for (const auto& [key, node] : in_file_order(table)) {
      if (section == "game") {
        read_game_key(key, *node);
      } else if (std::ranges::count(keys, key) == 0) {
        const auto advice = wrong_place_advice(key);
        throw file_.error(*node, advice.empty() ? unknown_word("key", key, keys) : advice);
      } else if (section == "bots") {
        read_bots_key(key, *node);
      } else if (const auto known = std::ranges::find(plan_keys(), key, &PlanKey::key);
                 known != plan_keys().end()) {
        read_plan_key(*known, *node);
      } else if (key == "stage") {
        read_stages(*node);
      } else if (node->is_table()) {
        if (std::ranges::count(other_tables_, key) == 0) read_section(key, *node->as_table());
      } else {
        throw file_.wrong_type(key, *node,
                               fmt::format("it as a section, [{}], with keys below it", key));
      }
    }
    if (section == "game" && !plan_.game) {
      for (const auto& setting : plan_.game_settings) keys.push_back(setting.key);
      const auto typo = nearest_spelling("name", keys);
      throw file_.error(typo ? *table.get(*typo) : table,
                        typo ? unknown_word("key", *typo, {"name"})
                             : "[game] has no name. Add one, as name = \"...\"; see `arena list`.");
    }
  }

  // A stage's keys are read into `plan_.tournament`, so that is saved first and restored
  // afterwards.
  void read_stages(const toml::node& node) {
    if (!node.is_array_of_tables()) {
      throw file_.wrong_type("stage", node,
                             "[[stage]], in double brackets, above each stage's keys");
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

  void check_stage(const contest::Stage& stage, const toml::table& table) const {
    if (std::ssize(plan_.stages) == contest::max_stages) {
      throw file_.error(table, fmt::format("a contest has at most {}. Remove some.",
                                           counted(contest::max_stages, "stage")));
    }
    if (!table.contains("format")) {
      throw file_.error(table, fmt::format("this [[stage]] has no format. Add one of {}.",
                                           listed(contest::format_names())));
    }
    if (plan_.stages.empty() && stage.best > 0) {
      throw file_.error(
          *table.get("best"),
          "everybody plays the first stage. Move `best` to the stage that they go on to.");
    }
    if (stage.swiss_rounds > 0 && stage.format != contest::Format::swiss) {
      throw file_.error(*table.get("swiss_rounds"),
                        "this stage is not a Swiss. Remove swiss_rounds, or change its format.");
    }
  }

  void read_plan_key(const PlanKey& known, const toml::node& node) {
    const bool is_switch = known.key == "self_play";
    const auto text = node.is_boolean() && !is_switch ? std::nullopt : value_as_text(node);
    if (!text) {
      throw file_.wrong_type(known.key, node,
                             is_switch ? "true or false" : "a number or a text in quotes");
    }
    at_origin(fmt::format("{}: {}", file_.origin_of(node), known.key),
              [&] { known.parse (*text)(plan_); });
  }

  void read_game_key(std::string_view key, const toml::node& node) {
    if (key == "name") {
      plan_.game = mention(key, node);
      return;
    }
    std::vector<std::string> items;
    const auto add = [&](const toml::node& item) {
      const auto text = value_as_text(item);
      if (!text)
        throw file_.wrong_type(key, item, "a number, true or false, a text, or a list of those");
      items.push_back(*text);
    };
    if (const auto* list = node.as_array()) {
      for (const auto& item : *list) add(item);
    } else {
      add(node);
    }
    plan_.game_settings.push_back(
        {std::string(key), joined(items, "-"), file_.origin_of(node), wrong_place_advice(key)});
  }

  void read_bots_key(std::string_view key, const toml::node& node) {
    if (key == "folder") {
      plan_.folder = mention(key, node);
    } else if (const auto* list = node.as_array()) {
      for (const auto& item : *list) plan_.bots.push_back(mention("a house bot", item));
    } else {
      throw file_.wrong_type(key, node, R"(a list, as ["one", "another"])");
    }
  }

  const TomlFile& file_;
  std::span<const std::string> other_tables_;
  Plan plan_;
};

}  // namespace

Configuration::Configuration(const std::filesystem::path& path,
                             std::span<const std::string> other_tables)
    : file(path), plan(Reader(file, other_tables).read()) {}

}  // namespace arena::runner
