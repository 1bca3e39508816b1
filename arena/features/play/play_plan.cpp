#include "features/play/play_plan.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "engine/admission/entry.hpp"
#include "views/seats.hpp"

namespace arena::play {
namespace {

constexpr std::string_view setting_prefix = "set.";

const std::vector<std::string> seat_names(views::seat_names.begin(), views::seat_names.end());

// Returns a name for the plugin that works from any folder.
std::string portable_name(const admission::Located& plugin) {
  return plugin.shipped ? plugin.path.stem() : std::filesystem::absolute(plugin.path);
}

}  // namespace

std::string key_for_opponent(const std::string& key, std::size_t index) {
  return index == 0 ? key : key + std::to_string(index + 1);
}

int parse_seat(std::string_view text) {
  const auto found = std::ranges::find(seat_names, folded(text));
  if (found == seat_names.end()) throw InputError(unknown_word("seat", text, seat_names));
  return static_cast<int>(found - seat_names.begin());
}

SaveFile::Header header_of(const PlayPlan& plan, const plugin::Rules& rules,
                           const std::string& seed, const admission::Catalogue& catalogue) {
  SaveFile::Header header = {
      {"game", portable_name(catalogue.locate(admission::Kind::game, plan.game.value()))},
      {"rules", rules.text()},
      {"rules_version", std::to_string(rules.table().rules_version)},
      {"seat", seat_names[plan.seat]},
      {"seed", seed},
      {"games", std::to_string(plan.tournament.games)},
      {"move_time", duration_text(plan.limits.move_time)},
      {"game_time", duration_text(plan.limits.game_time)},
      {"load_time", duration_text(plan.limits.load_time)},
      {"memory", size_text(plan.limits.memory)},
      {"work_budget", std::to_string(plan.limits.work_budget)}};
  if (plan.limits.chosen_first_move_time)
    header["first_move_time"] = duration_text(plan.limits.first_move_time());
  if (plan.limits.python_time_percent != 100)
    header["python_time_factor"] = plan.limits.python_time_factor();
  for (const auto& value : rules.settings()) {
    header[std::string(setting_prefix) + value.name] = value.text;
  }
  for (std::size_t index = 0; index < plan.against.size(); ++index) {
    auto& against = header[key_for_opponent("against", index)] = another_person;
    auto& opponent = header[key_for_opponent("opponent", index)] = another_person;
    if (is_person(plan.against[index])) continue;
    const auto bot = catalogue.locate(admission::Kind::bot, plan.against[index]);
    against = portable_name(bot) + bot.parameters;
    opponent = entry_for(catalogue, plan.against[index]).name;
  }
  return header;
}

PlayPlan plan_in(const SaveFile& save) {
  PlayPlan plan;
  const auto& header = save.header();
  if (header.empty()) return plan;
  const auto origin = printable(save.path().string());
  plan.game = {save.value_of("game"), origin};
  for (std::size_t index = 0; index == 0 || header.contains(key_for_opponent("against", index));
       ++index)
    plan.against.push_back({save.value_of(key_for_opponent("against", index)), origin});
  const auto& seat = save.value_of("seat");
  plan.seat = at_origin(origin, [&] { return parse_seat(seat); });
  for (const std::string key : {"seed", "games", "move_time", "first_move_time", "game_time",
                                "load_time", "memory", "work_budget", "python_time_factor"}) {
    if ((key == "first_move_time" || key == "python_time_factor") && !header.contains(key))
      continue;
    const auto& text = save.value_of(key);
    at_origin(origin + ": " + key, [&] { runner::plan_key(key).parse(text)(plan); });
  }
  for (const auto& [key, text] : header) {
    if (key.starts_with(setting_prefix)) {
      plan.game_settings.push_back({key.substr(setting_prefix.size()), text, origin});
    }
  }
  return plan;
}

void require_same_play(const SaveFile& save, const SaveFile::Header& wanted) {
  if (save.header().empty()) return;
  std::vector<std::string> keys = {"rules", "rules_version", "opponent",
                                   "seat",  "seed",          "work_budget"};
  // With other limits, the bot's clock could not show the same again.
  if (save.has_readings())
    keys.insert(keys.end(), {"move_time", "first_move_time", "game_time", "python_time_factor"});
  std::vector<std::string> optional_keys = {"first_move_time", "python_time_factor"};
  for (std::size_t index = 1; index < plugin::max_seats; ++index)
    keys.push_back(optional_keys.emplace_back(key_for_opponent("opponent", index)));
  for (auto key : keys) {
    const auto is_usual = [&](auto& header) {
      return std::ranges::count(optional_keys, key) > 0 && !header.contains(key);
    };
    const auto saved = is_usual(save.header()) ? "usual" : save.value_of(key);
    const auto value = is_usual(wanted) ? "usual" : wanted.at(key);
    if (saved == value) continue;
    const auto asked = in_quotes(value);
    std::ranges::replace(key, '_', ' ');
    save.refuse(fmt::format(
        "it was played with the {} {}, not {}. Continue it as it was, or name another file.", key,
        in_quotes(saved), asked));
  }
}

}  // namespace arena::play
