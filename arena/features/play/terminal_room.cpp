#include "features/play/terminal_room.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "common/cli/console.hpp"
#include "features/play/play_text.hpp"

namespace arena::play {
namespace {

// No person gets near it, and a program that pipes nonsense is stopped.
constexpr int most_wrong_entries = 20'000;

constexpr const char* how_to_play =
    "Type a move's name, its first letters or its number, in any letter case, and press Enter.\n"
    "A wrong entry costs nothing, and there is no clock. To stop, type quit or press Ctrl-C.";

// These give way to the moves of a game, which the caller tries first.
bool asks_to_leave(const std::string& entry) {
  return entry == "q" || entry == "quit" || entry == "exit";
}
bool asks_for_help(const std::string& entry) {
  return entry == "h" || entry == "help" || entry == "?";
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

TerminalRoom::TerminalRoom(int stream)
    : stream_(stream),
      palette_(cli::takes_escape_codes(stream)),
      redraws_(cli::takes_escape_codes(stream) && keyboard_.is_terminal()) {}

void TerminalRoom::say(std::string_view text) {
  if (!write_all(stream_, text)) has_left_ = true;
}

// In place, and not on the alternate screen: the last frame stays, and there is no mode to restore.
void TerminalRoom::draw(const std::string& frame) {
  if (!redraws_) return say("\n" + frame);
  // What was on the screen is scrolled away first, where it can still be read.
  const int rows = std::exchange(has_own_screen_, true) ? 0 : cli::terminal_size(stream_).ws_row;
  say(std::string(rows, '\n') + "\x1b[H\x1b[J" + frame);
}

std::optional<std::string> TerminalRoom::next_entry(const std::string& prompt, bool hidden) {
  keyboard_.hide_typing(hidden);
  say(prompt);
  std::optional<std::string> line;
  try {
    if (!has_left_) line = keyboard_.read_line();
    for (int blank = 0; line && !keyboard_.is_terminal() && folded(*line).empty(); ++blank) {
      if (blank == most_wrong_entries) break;
      line = keyboard_.read_line();
    }
  } catch (const InputError& error) {
    complaint_ = error.what();
    line.reset();
  }
  if (!line || !keyboard_.is_terminal()) {
    say((line && !hidden ? cut_to_width(printable(*line), 60) : "") + "\n");
  }
  return line;
}

bool TerminalRoom::ask_until(const std::string& prompt,
                             const std::function<void(const std::string&)>& take, bool hidden) {
  for (int wrong = 0; wrong < most_wrong_entries; ++wrong) {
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
  complaint_ = "standard input: " + grouped(most_wrong_entries) +
               " lines in a row were empty or wrong. Check what is piped in.";
  return false;
}

sim::Move TerminalRoom::move_for(const std::string& entry, const plugin::Rules& rules,
                                 std::span<const sim::Move> legal, bool hidden) {
  if (!typed_moves_) typed_moves_.emplace(rules);
  const auto word = folded(entry);
  auto meant = typed_moves_->named(word);
  const bool is_command = word.size() > 1 && (asks_to_leave(word) || asks_for_help(word));
  if (meant.empty() && !is_command) meant = typed_moves_->begun(word);
  if (meant.empty() && asks_for_help(word)) throw InputError(help_text(rules, legal));
  const bool is_move = !meant.empty();
  std::erase_if(meant, [&](sim::Move move) { return !std::ranges::binary_search(legal, move); });
  if (meant.size() == 1) return meant[0];

  const auto choose = " Type one of: " + moves_text(rules, legal) + ".";
  // Even a slip would show the other person what was meant.
  if (hidden) throw InputError("That is not exactly one legal move." + choose);
  const auto typed = in_quotes(trimmed(entry));
  if (!meant.empty()) {
    throw InputError(typed + " could be any of " + moves_text(rules, meant) + ". Type more of it.");
  }
  throw InputError(typed + (is_move ? " is not legal now." : " is not a move.") + choose);
}

std::optional<sim::Move> TerminalRoom::ask(const Scene& scene, int side,
                                           std::span<const sim::Move> legal) {
  const bool hidden = scene.two_people && scene.position.to_act() == sim::all_seats;
  // Before the frame, which is a person's cue to type.
  keyboard_.hide_typing(hidden);
  draw(turn_frame(scene, side, legal, palette_));
  const auto who = scene.two_people ? scene.names[side] + ", your move" : "Your move";
  const auto prompt =
      palette_.paint(who, ink_of_seat(scene.seat_of(side))) + (hidden ? " (hidden)> " : "> ");
  std::optional<sim::Move> move;
  const auto take = [&](const auto& entry) {
    move = move_for(entry, scene.rules(), legal, hidden);
  };
  if (!ask_until(prompt, take, hidden)) say("\n");
  return move;
}

void TerminalRoom::show_end(const Scene& scene, const sim::GameRecord& game) {
  draw(end_frame(scene, game, palette_));
  // The next game is drawn in place of this one, so the person says when.
  if (!redraws_ || scene.game + 1 == scene.games) return;
  const auto entry = next_entry("Press Enter for the next game. ", false);
  if (!entry || asks_to_leave(folded(*entry))) has_left_ = true;
}

}  // namespace arena::play
