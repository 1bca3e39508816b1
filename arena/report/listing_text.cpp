#include "base/unicode.hpp"
#include "base/words.hpp"
#include "report/text.hpp"

namespace arena::report {
namespace {

std::string listed_text(const run::Listed& plugin, const Palette& palette) {
  auto text = "  " + palette.paint(printable(plugin.name), Ink::bold);
  if (!plugin.games.empty())
    text += " (" + (plugin.games == "*" ? "any game" : printable(plugin.games)) + ")";
  text += ": " + printable(plugin.summary) + "\n";

  Table table({{"", Align::left}, {"", Align::left}});
  for (const auto& parameter : plugin.parameters) {
    const auto range =
        " (" + number_text(parameter.minimum) + " to " + number_text(parameter.maximum) + ")";
    table.add({{parameter.name + "=" + parameter.fallback},
               {parameter.summary + (parameter.has_range() ? range : ""), Ink::dim}});
  }
  std::vector<std::string> moves;
  moves.reserve(plugin.moves.size());
  for (const auto& name : plugin.moves) moves.push_back(std::to_string(moves.size()) + " " + name);
  if (!moves.empty()) text += "      moves: " + printable(listed(moves)) + "\n";
  return text + table.text(palette, "      ");
}

}  // namespace

std::string as_text(const run::Listing& listing, const Palette& palette) {
  std::string text = "Games (--game NAME --set key=value)\n";
  for (const auto& game : listing.games) text += listed_text(game, palette);
  text += "\nHouse bots (NAME:key=value,key=value)\n";
  for (const auto& bot : listing.bots) text += listed_text(bot, palette);
  return text;
}

}  // namespace arena::report
