#pragma once

#include <termios.h>

#include <optional>
#include <string>

namespace arena::play {

// Reads lines from standard input, which may be a terminal, a pipe or a file. Once a Keyboard has
// been created, Ctrl-C ends the input instead of the program.
class Keyboard {
 public:
  Keyboard();
  Keyboard(const Keyboard&) = delete;
  Keyboard& operator=(const Keyboard&) = delete;
  ~Keyboard() { hide_typing(false); }

  bool is_terminal() const { return is_terminal_; }
  void hide_typing(bool hidden);
  // Returns nothing at the end of the input. Throws InputError for input that is not text.
  std::optional<std::string> read_line();

 private:
  bool read_more();
  void decode_if_wide();

  termios original_settings_{};
  bool is_terminal_;
  bool is_hidden_ = false;
  bool has_ended_ = false;
  bool has_begun_ = false;
  std::string buffer_;
  std::size_t taken_ = 0;
};

}  // namespace arena::play
