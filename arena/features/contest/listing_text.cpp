#include "base/unicode.hpp"
#include "base/words.hpp"
#include "views/text.hpp"

namespace arena::contests {
namespace {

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

}  // namespace

std::string views::as_text(const runner::Listing& listing, const views::Palette& palette) {
  std::string text = "Games (--game NAME --set key=value)\n";
  for (const auto& game : listing.games) text += listed_text(game, palette);
  text += "\nHouse bots (NAME:key=value,key=value)\n";
  for (const auto& bot : listing.bots) text += listed_text(bot, palette);
  return text;
}

}  // namespace arena::contests
