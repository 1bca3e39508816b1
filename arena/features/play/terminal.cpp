#include "features/play/terminal.hpp"

#include <fmt/core.h>

#include <bit>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "common/cli/console.hpp"
#include "features/play/play_text.hpp"

namespace arena::play {
namespace {

// No person reaches this limit. It stops a program that pipes in endless nonsense.
constexpr int max_wrong_entries = 20'000;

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
      if (person::asks_to_leave(folded(*line))) return false;
      say(printable_lines(error.what(), "\n") + "\n");
    }
  }
  input_error_ =
      fmt::format("standard input: {} lines in a row were empty or wrong. Check what is piped in.",
                  grouped(max_wrong_entries));
  return false;
}

std::optional<sim::Choice> Terminal::ask(const Screen& screen, int seat) {
  if (!typed_moves_) typed_moves_.emplace(screen.rules());
  const bool hidden = std::popcount(screen.people_to_act()) > 1 ||
                      (screen.has_several_people() && screen.rules().has(ARENA_PRIVATE_MOVES));
  // Typing is hidden first, because the person may start to type as soon as the frame appears.
  keyboard_.hide_typing(hidden);
  draw(turn_frame(screen, seat, palette_));
  const auto who = screen.has_several_people()
                       ? screen.sides[screen.side_in(seat)].name + ", your move"
                       : "Your move";
  const auto prompt =
      palette_.paint(who, views::style_of_seat(seat)) + (hidden ? " (hidden)> " : "> ");
  std::optional<sim::Choice> choice;
  const auto take = [&](const auto& entry) {
    choice = typed_moves_->read(entry, screen.position, seat, hidden);
  };
  if (!ask_until(prompt, take, hidden)) say("\n");
  return choice;
}

void Terminal::show_end(const Screen& screen, const sim::GameRecord& game) {
  draw(end_frame(screen, game, palette_));
  // The next game is drawn in place of this one, so the person says when.
  if (!redraws_ || screen.game + 1 == screen.games) return;
  const auto entry = next_entry("Press Enter for the next game. ", false);
  if (!entry || person::asks_to_leave(folded(*entry))) has_left_ = true;
}

}  // namespace arena::play
