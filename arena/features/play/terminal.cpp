#include "features/play/terminal.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <set>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "common/cli/console.hpp"
#include "features/play/play_text.hpp"

namespace arena::play {
namespace {

// No person reaches this limit. It stops a program that pipes in endless nonsense.
constexpr int max_wrong_entries = 20'000;

constexpr const char* how_to_play =
    "Type a move's name, its first letters or its number, in any letter case, and press Enter.\n"
    "A wrong entry costs nothing, and there is no clock. To stop, type quit or press Ctrl-C.";

// A move with one of these names wins, because the caller tries the moves first.
bool asks_to_leave(const std::string& entry) {
  return entry == "q" || entry == "quit" || entry == "exit";
}
bool asks_for_help(const std::string& entry) {
  return entry == "h" || entry == "help" || entry == "?";
}

// Returns the other ways in which the game lets a person type that move.
std::vector<std::string> spellings_of(const plugin::Rules& rules, sim::Move move) {
  std::array<char, kibibyte> text{};
  if (const auto write = rules.game().person().spellings) {
    write(rules.first_state().data(), move, text.data(), text.size() - 1);
  }
  return text[0] != 0 ? split(text.data(), ',') : std::vector<std::string>();
}

MovesByName moves_by_name(const plugin::Rules& rules) {
  MovesByName moves;
  for (sim::Move move = 0; move < rules.shape().move_count; ++move) {
    const auto& name = rules.move_names()[move];
    if (name != std::to_string(move)) moves.emplace(folded(name), move);
    for (const auto& spelling : spellings_of(rules, move)) moves.emplace(folded(spelling), move);
  }
  return moves;
}

// Returns the moves that `word` could mean. A whole name comes before a number, because a game may
// name its moves 1, 2 and 3. The start of a name comes last.
std::vector<sim::Move> moves_meant(const std::string& word, const MovesByName& names,
                                   sim::Move move_count) {
  sim::Move number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  const bool is_number = error == std::errc() && end == word.data() + word.size();
  const bool is_name = names.contains(word);
  if (is_number && !is_name && number >= 0 && number < move_count) return {number};
  const bool is_command = word.size() > 1 && (asks_to_leave(word) || asks_for_help(word));
  const bool must_be_whole = is_name || is_number || is_command;
  std::set<sim::Move> moves;
  for (auto next = names.lower_bound(word); next != names.end(); ++next) {
    if (must_be_whole ? next->first != word : !next->first.starts_with(word)) break;
    moves.insert(next->second);
  }
  return {moves.begin(), moves.end()};
}

std::string help_text(const plugin::Rules& rules, std::span<const sim::Move> legal) {
  std::vector<std::string> others;
  for (const auto move : legal) {
    const auto spellings = spellings_of(rules, move);
    if (!spellings.empty()) others.push_back(spellings[0] + " for " + rules.name_of(move));
  }
  const auto summary = rules.game().summary();
  return (summary.empty() ? "" : printable(summary) + ".\n") + how_to_play +
         (others.empty() ? "" : "\nYou can also type " + printable(listed(others)) + ".");
}

}  // namespace

Terminal::Terminal(int stream)
    : stream_(stream),
      palette_(cli::allows_escape_codes(stream)),
      redraws_(cli::allows_escape_codes(stream) && keyboard_.is_terminal()) {}

void Terminal::say(std::string_view text) {
  if (!write_all(stream_, text)) has_left_ = true;
}

// This does not use the alternate screen. So the last frame stays, and no mode must be restored.
void Terminal::draw(const std::string& frame) {
  if (!redraws_) return say("\n" + frame);
  // What was on the screen is scrolled away first, where it can still be read.
  const int rows = std::exchange(has_own_screen_, true) ? 0 : cli::terminal_size(stream_).ws_row;
  say(std::string(rows, '\n') + "\x1b[H\x1b[J" + frame);
}

std::optional<std::string> Terminal::next_entry(const std::string& prompt, bool hidden) {
  keyboard_.hide_typing(hidden);
  say(prompt);
  std::optional<std::string> line;
  try {
    if (!has_left_) line = keyboard_.read_line();
    for (int blank = 0; line && !keyboard_.is_terminal() && folded(*line).empty(); ++blank) {
      if (blank == max_wrong_entries) break;
      line = keyboard_.read_line();
    }
  } catch (const InputError& error) {
    input_error_ = error.what();
    line.reset();
  }
  if (!line || !keyboard_.is_terminal()) {
    say((line && !hidden ? cut_to_width(printable(*line), 60) : "") + "\n");
  }
  return line;
}

bool Terminal::ask_until(const std::string& prompt,
                         const std::function<void(const std::string&)>& take, bool hidden) {
  for (int wrong = 0; wrong < max_wrong_entries; ++wrong) {
    const auto line = next_entry(prompt, hidden);
    if (!line) return false;
    if (folded(*line).empty()) {
      if (keyboard_.is_terminal()) continue;
      break;
    }
    try {
      take(*line);
      return true;
    } catch (const InputError& error) {
      if (asks_to_leave(folded(*line))) return false;
      say(printable_lines(error.what(), "\n") + "\n");
    }
  }
  input_error_ =
      fmt::format("standard input: {} lines in a row were empty or wrong. Check what is piped in.",
                  grouped(max_wrong_entries));
  return false;
}

sim::Move Terminal::move_for(const std::string& entry, const plugin::Rules& rules,
                             std::span<const sim::Move> legal, bool hidden) {
  if (!moves_by_name_) moves_by_name_ = moves_by_name(rules);
  const auto word = folded(entry);
  auto meant = moves_meant(word, *moves_by_name_, rules.shape().move_count);
  if (meant.empty() && asks_for_help(word)) throw InputError(help_text(rules, legal));
  const bool is_move = !meant.empty();
  std::erase_if(meant, [&](sim::Move move) { return !std::ranges::binary_search(legal, move); });
  if (meant.size() == 1) return meant[0];

  const auto choose = fmt::format("Type one of: {}.", moves_text(rules, legal));
  // Even a typing mistake would show the other person which move was meant.
  if (hidden) throw InputError(fmt::format("That is not exactly one legal move. {}", choose));
  const auto typed = in_quotes(trimmed(entry));
  if (!meant.empty()) {
    throw InputError(
        fmt::format("{} could be any of {}. Type more of it.", typed, moves_text(rules, meant)));
  }
  throw InputError(
      fmt::format("{} is not {}. {}", typed, is_move ? "legal now" : "a move", choose));
}

std::optional<sim::Move> Terminal::ask(const Screen& screen, int side,
                                       std::span<const sim::Move> legal) {
  const bool hidden = screen.two_people && screen.position.to_act() == sim::all_seats;
  // Typing is hidden first, because the person may start to type as soon as the frame appears.
  keyboard_.hide_typing(hidden);
  draw(turn_frame(screen, side, legal, palette_));
  const auto who = screen.two_people ? screen.sides[side].name + ", your move" : "Your move";
  const auto prompt =
      palette_.paint(who, ink_of_seat(screen.seat_of(side))) + (hidden ? " (hidden)> " : "> ");
  std::optional<sim::Move> move;
  const auto take = [&](const auto& entry) {
    move = move_for(entry, screen.rules(), legal, hidden);
  };
  if (!ask_until(prompt, take, hidden)) say("\n");
  return move;
}

void Terminal::show_end(const Screen& screen, const sim::GameRecord& game) {
  draw(end_frame(screen, game, palette_));
  // The next game is drawn in place of this one, so the person says when.
  if (!redraws_ || screen.game + 1 == screen.games) return;
  const auto entry = next_entry("Press Enter for the next game. ", false);
  if (!entry || asks_to_leave(folded(*entry))) has_left_ = true;
}

}  // namespace arena::play
