// The conversation of `arena play`.
#pragma once

#include "features/play/keyboard.hpp"
#include "features/play/seated_game.hpp"
#include "features/play/typed_moves.hpp"
#include "views/table.hpp"

namespace arena::play {

class TerminalRoom : public Room {
 public:
  // `stream` is standard output or error.
  explicit TerminalRoom(int stream);

  std::optional<sim::Move> ask(const Scene& scene, int side,
                               std::span<const sim::Move> legal) override;
  void show_end(const Scene& scene, const sim::GameRecord& game) override;

  const views::Palette& palette() const { return palette_; }
  void say(std::string_view text);
  // Asks until `take` accepts an entry; it refuses one by throwing InputError. False if the person
  // leaves instead.
  bool ask_until(const std::string& prompt, const std::function<void(const std::string&)>& take,
                 bool hidden = false);
  // What was wrong with the input, if that ended it.
  const std::optional<std::string>& complaint() const { return complaint_; }

 private:
  void draw(const std::string& frame);
  std::optional<std::string> next_entry(const std::string& prompt, bool hidden);
  sim::Move move_for(const std::string& entry, const plugin::Rules& rules,
                     std::span<const sim::Move> legal, bool hidden);

  Keyboard keyboard_;
  int stream_;
  views::Palette palette_;
  bool redraws_;
  bool has_own_screen_ = false;
  bool has_left_ = false;
  std::optional<std::string> complaint_;
  std::optional<TypedMoves> typed_moves_;
};

}  // namespace arena::play
