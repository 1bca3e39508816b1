#include "features/contest/match_log.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.hpp"
#include "base/words.hpp"
#include "views/bot_output.hpp"
#include "views/findings.hpp"

namespace arena::contests {
namespace {

std::string padded(const std::string& text, int width) {
  return text + std::string(std::max(0, width - display_width(text)), ' ');
}

std::string printed_text(const sim::JournalEntry& entry, const views::Palette& palette) {
  const std::string indent(8, ' ');
  std::string text;
  if (entry.left_out > 0) {
    const auto bytes = counted(static_cast<std::int64_t>(entry.left_out), "byte");
    text += indent + palette.paint("(" + bytes + " left out)", views::Ink::dim) + "\n";
  }
  return text + views::behind_bars(entry.printed, indent);
}

std::string move_text(const sim::JournalEntry& entry, const plugin::Rules& rules) {
  if (entry.move) return printable(rules.name_of(*entry.move));
  if (entry.was_asked) return "(failed)";
  return entry.number == 0 ? "(before)" : "(after)";
}

std::string game_text(const runner::LoggedGame& game, const plugin::Rules& rules,
                      const views::Palette& palette) {
  const std::array names = {printable(game.names[0]), printable(game.names[1])};
  const int name_width = std::max(display_width(names[0]), display_width(names[1]));
  const auto& record = game.record;
  auto text =
      palette.paint(fmt::format("Game {}: {} against {}", grouped(game.number), names[0], names[1]),
                    views::Ink::bold) +
      "\n";
  for (const auto& entry : record.journal->entries()) {
    text += fmt::format("{:>6}  {}  {}  {:>8}\n{}", entry.was_asked ? grouped(entry.number) : "",
                        padded(names[entry.seat], name_width), padded(move_text(entry, rules), 8),
                        measured_text(entry.cpu_time), printed_text(entry, palette));
  }
  if (record.journal->is_cut_short()) text += "The log leaves out the rest of this game.\n";
  for (int seat = 0; seat < sim::seat_count; ++seat) {
    if (const auto& fault = record.faults[seat]) {
      text += views::finding_text(views::finding_of(game.names[seat], *fault), palette);
    }
  }
  return text +
         fmt::format("Score: {} to {}\n\n", grouped(record.scores[0]), grouped(record.scores[1]));
}

}  // namespace

std::string log_text(const runner::MatchResult& match, const views::Palette& palette) {
  std::string text;
  for (const auto& game : match.log) text += game_text(game, *match.rules, palette);
  if (!match.log.empty() && std::ssize(match.log) < match.games) {
    text += "The log is full, and leaves out the other " +
            counted(match.games - std::ssize(match.log), "game") + ".\n\n";
  }
  return text;
}

views::Json log_json(const runner::MatchResult& match) {
  views::Json entries = views::Json::array();
  for (const auto& game : match.log) {
    for (const auto& entry : game.record.journal->entries()) {
      entries.push_back({{"game", game.number},
                         {"name", game.names[entry.seat]},
                         {"number", entry.was_asked ? views::Json(entry.number) : views::Json()},
                         {"move", views::or_null(entry.move)},
                         {"time", views::seconds_in(entry.cpu_time)},
                         {"printed", entry.printed},
                         {"left_out", entry.left_out}});
    }
  }
  return entries;
}

}  // namespace arena::contests
