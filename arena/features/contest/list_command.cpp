#include <fmt/core.h>

#include "base/unicode.hpp"
#include "base/words.hpp"
#include "common/cli/options.hpp"
#include "engine/runner/listing.hpp"
#include "features/contest/feature.hpp"

namespace arena::contests {
namespace {

std::string listed_text(const runner::Listed& plugin, const views::Palette& palette) {
  auto text = "  " + palette.paint(printable(plugin.name), views::TextStyle::bold);
  if (!plugin.games.empty())
    text += fmt::format(" ({})", plugin.games == "*" ? "any game" : printable(plugin.games));
  text += fmt::format(": {}\n", printable(plugin.summary));

  views::Table table({{"", views::Align::left}, {"", views::Align::left}});
  for (const auto& parameter : plugin.parameters) {
    const auto range =
        fmt::format(" ({} to {})", number_text(parameter.minimum), number_text(parameter.maximum));
    table.add({{parameter.name + "=" + parameter.fallback},
               {parameter.summary + (parameter.has_range() ? range : ""), views::TextStyle::dim}});
  }
  std::vector<std::string> moves;
  moves.reserve(plugin.moves.size());
  for (const auto& name : plugin.moves) moves.push_back(fmt::format("{} {}", moves.size(), name));
  if (!moves.empty()) text += fmt::format("      moves: {}\n", printable(listed(moves)));
  return text + table.text(palette, "      ");
}

views::Json listed_json(const runner::Listed& plugin) {
  views::Json json = {{"name", plugin.name}, {"summary", plugin.summary}};
  json["parameters"] = views::json_array(plugin.parameters, [](const auto& parameter) {
    return views::Json{
        {"name", parameter.name}, {"default", parameter.fallback}, {"summary", parameter.summary}};
  });
  if (!plugin.games.empty()) json["games"] = plugin.games;
  return json;
}

cli::ExitStatus run_list(cli::Context& context) {
  const auto listing = runner::list_shipped(cli::machine_of(context.allow_no_landlock));
  std::string text = "Games (--game NAME --set key=value)\n";
  for (const auto& game : listing.games) text += listed_text(game, context.console.palette());
  text += "\nHouse bots (NAME:key=value,key=value)\n";
  for (const auto& bot : listing.bots) text += listed_text(bot, context.console.palette());
  context.print({{"games", views::json_array(listing.games, listed_json)},
                 {"bots", views::json_array(listing.bots, listed_json)}},
                text);
  return cli::ExitStatus::done;
}

}  // namespace

void add_list_command(cli::CommandLine& line) {
  auto& command = line.add("list", "List the games and house bots, with their parameters",
                           "Example:\n  arena list --json");
  command.runs(run_list);
}

}  // namespace arena::contests
