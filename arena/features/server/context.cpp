#include "features/server/context.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "base/error.hpp"
#include "base/spelling.hpp"
#include "common/starters/game_copy.hpp"
#include "common/starters/starter.hpp"
#include "engine/plugin/game_table.hpp"
#include "engine/runner/contest_setup.hpp"
#include "engine/runner/entries.hpp"
#include "features/server/limits.hpp"

namespace arena::server {
namespace {

std::string setting_text(const runner::TomlFile& file, std::string_view key,
                         const toml::node& node) {
  if (const auto* timestamp = node.as_date_time())
    return (std::ostringstream() << *timestamp).str();
  if (const auto text = runner::value_as_text(node)) return *text;
  throw file.wrong_type(key, node, "a number, a text in quotes, or a date with a time");
}

void set_value(Settings& settings, std::string_view key, const std::string& text) {
  if (key == "deadline") settings.deadline = parse_timestamp(text);
  if (key == "ladder_games") settings.ladder_games = parse_count(text, 1, 100'000);
  if (key == "upload_size") settings.upload_size = parse_size(text, kibibyte, max_upload_size);
  if (key == "uploads_a_minute") settings.uploads_a_minute = parse_count(text, 1, 10'000);
}

}  // namespace

Settings settings_in(const runner::TomlFile& file) {
  const std::vector<std::string> known = {"deadline", "ladder_games", "ladder_house", "upload_size",
                                          "uploads_a_minute"};
  Settings settings;
  const auto* table = file.root()[settings_table].as_table();
  if (table == nullptr) return settings;
  const auto read = [&](std::string_view key, const toml::node& node, std::size_t values) {
    const auto text = setting_text(file, key, node);
    const auto origin = file.origin_of(node);
    if (std::ranges::count(known, key) == 0)
      throw InputError(origin, unknown_word("key", key, known));
    if (key == "ladder_house")
      return settings.ladder_house.push_back({text, origin, file.path().parent_path()});
    at_origin(fmt::format("{}: {}", origin, key), [&] {
      if (values > 1) throw InputError("it is a list. Write one value.");
      set_value(settings, key, text);
    });
  };
  for (const auto& [key, node] : runner::in_file_order(*table)) {
    if (const auto* list = node->as_array()) {
      for (const auto& item : *list) read(key, item, list->size());
    } else {
      read(key, *node, 1);
    }
  }
  return settings;
}

ServerContext::ServerContext(runner::Plan contest, Settings serve_settings, runner::Machine host,
                             std::filesystem::path data)
    : plan(std::move(contest)),
      settings(std::move(serve_settings)),
      machine(std::move(host)),
      folder(std::move(data)) {
  runner::refuse_game_among_entries(plan, machine);
  rules = machine.catalogue.load_rules(plan.game.value(), plan.game_settings);
  if (const auto game = machine.catalogue.locate(admission::Kind::game, plan.game.value());
      !game.shipped)
    game_in_kit = starters::copy_of_game(machine.catalogue, game, *rules).path;
  ladder = finals = runner::setup_of(plan, *rules, machine);
  if (const auto objection = runner::stages_error(*rules, finals)) throw InputError(*objection);
  ladder.stages = {{.games = settings.ladder_games.value_or(finals.stages.front().games)}};
  if (settings.rehearsal == 0) return;
  // Nobody wants to wait for a rehearsal's games.
  for (auto* setup : {&ladder, &finals}) {
    for (auto& stage : setup->stages) stage.games = std::min<std::int64_t>(stage.games, 2);
  }
}

Hash ServerContext::terms() const {
  Hasher hasher("served terms");
  hasher.hash(ladder.terms()).hash(ladder.game.edition());
  hasher.number(static_cast<int>(plan.limits.determinism));
  if (!plan.compiling.python.empty()) hasher.text(plan.compiling.python.string());
  const auto& compiling = plan.compiling;
  hasher.number(compiling.time.count()).number(static_cast<std::int64_t>(compiling.memory));
  for (const auto* flags : {&compiling.c_flags, &compiling.cpp_flags, &compiling.rust_flags})
    hasher.text(compile::flags_text(*flags));
  return hasher.finish();
}

admission::PluginName ServerContext::game_with_settings() const {
  const auto game = machine.catalogue.locate(admission::Kind::game, plan.game.value());
  auto given = rules->settings();
  std::erase_if(given, [&](const auto& value) {
    const auto sets_it = [&](const plugin::Assignment& one) { return one.key == value.name; };
    return std::ranges::none_of(game.assignments, sets_it) &&
           std::ranges::none_of(plan.game_settings, sets_it);
  });
  const auto word = game.shipped ? game.path.stem() : std::filesystem::absolute(game.path);
  return {plugin::rules_text(word, given), plan.game->origin};
}

std::vector<admission::Entry> ServerContext::usual_house_bots() const {
  std::vector<admission::Entry> entries;
  for (const auto& bot :
       starters::usual_contest(machine.catalogue, *rules, ladder.game.shipped).house)
    entries.push_back(admission::entry_for(machine.catalogue, {"arena:" + bot, ""}));
  return entries;
}

}  // namespace arena::server
