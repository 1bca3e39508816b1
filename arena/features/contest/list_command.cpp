#include "base/unicode.hpp"
#include "base/words.hpp"
#include "common/cli/options.hpp"
#include "engine/runner/listing.hpp"
#include "features/contest/feature.hpp"
#include "views/json.hpp"

namespace arena::contests {
namespace {

using cli::ExitStatus;

struct ListOptions {};

std::string listed_text(const runner::Listed& plugin, const views::Palette& palette) {
  auto text = "  " + palette.paint(printable(plugin.name), views::Ink::bold);
  if (!plugin.games.empty())
    text += " (" + (plugin.games == "*" ? "any game" : printable(plugin.games)) + ")";
  text += ": " + printable(plugin.summary) + "\n";

  views::Table table({{"", views::Align::left}, {"", views::Align::left}});
  for (const auto& parameter : plugin.parameters) {
    const auto range =
        " (" + number_text(parameter.minimum) + " to " + number_text(parameter.maximum) + ")";
    table.add({{parameter.name + "=" + parameter.fallback},
               {parameter.summary + (parameter.has_range() ? range : ""), views::Ink::dim}});
  }
  std::vector<std::string> moves;
  moves.reserve(plugin.moves.size());
  for (const auto& name : plugin.moves) moves.push_back(std::to_string(moves.size()) + " " + name);
  if (!moves.empty()) text += "      moves: " + printable(listed(moves)) + "\n";
  return text + table.text(palette, "      ");
}

std::string as_text(const runner::Listing& listing, const views::Palette& palette) {
  std::string text = "Games (--game NAME --set key=value)\n";
  for (const auto& game : listing.games) text += listed_text(game, palette);
  text += "\nHouse bots (NAME:key=value,key=value)\n";
  for (const auto& bot : listing.bots) text += listed_text(bot, palette);
  return text;
}

views::Json json_of(const std::vector<runner::Listed>& plugins) {
  views::Json list = views::Json::array();
  for (const auto& plugin : plugins) {
    views::Json parameters = views::Json::array();
    for (const auto& parameter : plugin.parameters) {
      parameters.push_back({{"name", parameter.name},
                            {"default", parameter.fallback},
                            {"summary", parameter.summary}});
    }
    list.push_back(
        {{"name", plugin.name}, {"summary", plugin.summary}, {"parameters", parameters}});
    if (!plugin.games.empty()) list.back()["games"] = plugin.games;
  }
  return list;
}

views::Json as_json(const runner::Listing& listing) {
  return {{"games", json_of(listing.games)}, {"bots", json_of(listing.bots)}};
}

ExitStatus run_list(const ListOptions& /*options*/, cli::Context& context) {
  context.print(runner::list_shipped(cli::machine_of(context.allow_no_landlock)), as_json, as_text);
  return ExitStatus::done;
}

}  // namespace

void add_list_command(cli::CommandLine& line) {
  auto& command = line.add("list", "List the games and house bots, with their parameters",
                           "Example:\n  arena list --json");
  command.runs(run_list);
}

}  // namespace arena::contests
