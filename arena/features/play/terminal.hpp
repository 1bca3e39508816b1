// Draws the game at the terminal, and asks people for their moves.
#pragma once

#include "common/person/typed_moves.hpp"
#include "features/play/keyboard.hpp"
#include "features/play/screen.hpp"
#include "views/table.hpp"

namespace arena::play {

class Terminal {
 public:
  // `stream` is standard output or error.
  explicit Terminal(int stream);

  // Returns a legal move, or nothing if the person has left. There is no time limit.
  std::optional<sim::Choice> ask(const Screen& screen, int seat);
  void show_end(const Screen& screen, const sim::GameRecord& game);

  const views::Palette& palette() const { return palette_; }
  void say(std::string_view text);
  // Asks until `take` accepts an entry, which it does by not throwing InputError. Returns false if
  // the person leaves instead.
  bool ask_until(const std::string& prompt, const std::function<void(const std::string&)>& take,
                 bool hidden = false);
  // Returns the error in the input that ended the play, if there was one.
  const std::optional<std::string>& input_error() const { return input_error_; }

 private:
  void draw(const std::string& frame);
  std::optional<std::string> next_entry(const std::string& prompt, bool hidden);

  Keyboard keyboard_;
  int stream_;
  views::Palette palette_;
  bool redraws_;
  bool has_own_screen_ = false;
  bool has_left_ = false;
  std::optional<std::string> input_error_;
  std::optional<person::TypedMoves> typed_moves_;
};

}  // namespace arena::play
