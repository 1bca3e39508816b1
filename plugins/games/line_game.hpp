// What tictactoe and connect4 share: two seats mark cells in turn, and a line wins.
#pragma once

#include <arena/game.hpp>
#include <cstdint>
#include <string>

// `Game` derives from this class, and gives move_count(), is_legal(move) and cell_of(move): where a
// legal move puts its mark. Cells count by rows. The marks follow the object in memory, a bit for
// each cell and seat.
template <class Game>
class alignas(std::uint64_t) LineGame {
 public:
  static constexpr std::uint32_t ranking = ARENA_RANK_BY_WINS;
  static constexpr std::uint32_t flags = ARENA_OPEN_INFORMATION;

  arena_seats to_act() const {
    if (winner_ != ARENA_NO_SEAT || played_ == rows_ * columns_) return ARENA_GAME_OVER;
    return played_ < opening_ ? ARENA_CHANCE : ARENA_SEAT(mover());
  }

  int legal_moves(int /*seat*/, arena::Move* moves) const {
    int count = 0;
    for (arena::Move move = 0; move < game().move_count(); ++move) {
      moves[count] = move;
      count += game().is_legal(move) ? 1 : 0;
    }
    return count;
  }

  void apply(const arena::Move* moves) {
    const int cell = game().cell_of(moves[mover()]);
    if (game().completes_line(cell)) winner_ = mover();
    words()[word_of(cell, mover())] |= bit_of(cell);
    ++played_;
  }

  // An opening should leave the bots a game, so it wins only when every move does.
  void chance_weights(std::uint64_t* weights) const {
    for (const bool may_win : {false, true}) {
      bool found = false;
      for (arena::Move move = 0; move < game().move_count(); ++move) {
        if (!game().is_legal(move)) continue;
        if (!may_win && game().completes_line(game().cell_of(move))) continue;
        weights[move] = 1;
        found = true;
      }
      if (found) return;
    }
  }

  void apply_chance(int outcome, arena::Move* moves) {
    moves[mover()] = outcome;
    apply(moves);
  }

  arena::Score score(int seat) const {
    if (winner_ == ARENA_NO_SEAT) return 0;
    return seat == winner_ ? 1 : -1;
  }

  static arena::Score forfeit_score(int /*seat*/, bool offender) { return offender ? -1 : 1; }

  std::string describe() const {
    std::string text;
    for (int cell = 0; cell < rows_ * columns_; ++cell) {
      if (cell > 0) text += cell % columns_ == 0 ? '\n' : ' ';
      text += symbols[owner_of(cell) + 1];
    }
    return text;
  }

  void cell(int row, int column, arena_cell& cell) const {
    cell.seat = owner_of(row * columns_ + column);
    if (cell.seat != ARENA_NO_SEAT) cell.text[0] = symbols[cell.seat + 1];
  }

 protected:
  LineGame(arena::Settings settings, int line)
      : rows_(settings.get<int>("rows")),
        columns_(settings.get<int>("columns")),
        line_(line),
        opening_(settings.get<int>("opening")) {}

  const char* measure_board(arena_shape& shape) const {
    const int cell_count = rows_ * columns_;
    shape.state_size += (word_of(cell_count - 1, 1) + 1) * sizeof(std::uint64_t);
    shape.max_turns = cell_count;
    shape.move_count = game().move_count();
    shape.chance_count = opening_ > 0 ? shape.move_count : 0;
    shape.grid_rows = rows_;
    shape.grid_columns = columns_;
    if (line_ > rows_ && line_ > columns_) return "no line fits; raise rows or columns";
    return opening_ >= cell_count ? "the opening would fill the board; lower opening" : nullptr;
  }

  int rows() const { return rows_; }
  int columns() const { return columns_; }
  int mover() const { return played_ % 2; }
  bool is_empty(int cell) const {
    return ((words()[word_of(cell, 0)] | words()[word_of(cell, 1)]) & bit_of(cell)) == 0;
  }

  // A seat's marks in the first 64 cells.
  std::uint64_t first_marks(int seat) const { return words()[seat]; }
  static std::uint64_t bit_of(unsigned cell) { return std::uint64_t{1} << cell % 64; }

  // If the mover marked that cell.
  bool completes_line(int cell) const {
    const int row = cell / columns_;
    const int column = cell % columns_;
    const auto along = [&](int down, int right) {
      return 1 + run_from(row, column, down, right) + run_from(row, column, -down, -right) >= line_;
    };
    return along(0, 1) || along(1, 0) || along(1, 1) || along(1, -1);
  }

 private:
  static constexpr const char* symbols = ".XO";

  const Game& game() const { return static_cast<const Game&>(*this); }
  std::uint64_t* words() { return reinterpret_cast<std::uint64_t*>(static_cast<Game*>(this) + 1); }
  const std::uint64_t* words() const { return reinterpret_cast<const std::uint64_t*>(&game() + 1); }
  static std::size_t word_of(std::size_t cell, int seat) { return cell / 64 * 2 + seat; }

  bool has(int seat, int cell) const { return (words()[word_of(cell, seat)] & bit_of(cell)) != 0; }
  int owner_of(int cell) const { return is_empty(cell) ? ARENA_NO_SEAT : has(0, cell) ? 0 : 1; }

  // The mover's marks in a row from a cell, leaving out that cell.
  int run_from(int row, int column, int down, int right) const {
    for (int length = 0;; ++length) {
      row += down;
      column += right;
      const bool inside = row >= 0 && row < rows_ && column >= 0 && column < columns_;
      if (!inside || !has(mover(), row * columns_ + column)) return length;
    }
  }

  int rows_;
  int columns_;
  int line_;
  int opening_;
  int played_ = 0;
  int winner_ = ARENA_NO_SEAT;
};
