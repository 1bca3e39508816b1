// Exact solvers, which share no code with the games or the bots.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace arena::test {

class TicTacToeSolver {
 public:
  // For the seat that made the last of these moves: 10 for a win now, 1 less for each turn that it
  // takes, 0 for a draw, and the negative for a loss.
  int value_of(const std::vector<int>& moves) { return value_of(board_of(moves), moves.size()); }

  static std::string board_of(const std::vector<int>& moves) {
    std::string board(9, '.');
    for (std::size_t turn = 0; turn < moves.size(); ++turn) board[moves[turn]] = "XO"[turn % 2];
    return board;
  }

 private:
  int value_of(std::string board, std::size_t played) {
    if (const auto found = values_.find(board); found != values_.end()) return found->second;
    for (const char* line : {"012", "345", "678", "036", "147", "258", "048", "246"}) {
      const auto mark = [&](int place) { return board[line[place] - '0']; };
      if (mark(0) != '.' && mark(0) == mark(1) && mark(1) == mark(2)) return values_[board] = 10;
    }
    int reply = played == 9 ? 0 : -10;
    for (char& cell : board) {
      if (cell != '.') continue;
      cell = "XO"[played % 2];
      reply = std::max(reply, value_of(board, played + 1));
      cell = '.';
    }
    return values_[board] = reply > 0 ? 1 - reply : reply < 0 ? -1 - reply : 0;
  }

  std::map<std::string, int> values_;
};

// The 7 × 6 board, as bits: 7 to a column, the top one unused.
class FourInARow {
 public:
  int height(int column) const { return heights_[column]; }
  bool wins(int column) const {
    const std::uint64_t discs = mover_ | bit(column);
    const auto along = [discs](int step) {
      return discs & discs >> step & discs >> 2 * step & discs >> 3 * step;
    };
    return (along(1) | along(6) | along(7) | along(8)) != 0;
  }
  FourInARow after(int column) const {
    FourInARow next = *this;
    next.mover_ = other_;
    next.other_ = mover_ | bit(column);
    ++next.heights_[column];
    ++next.played_;
    return next;
  }

  // For the mover: 1, 0 or -1 for each column, or -2 if it is full. For 12 empty cells or so.
  std::array<int, 7> outcomes() const {
    // A position's number has a digit for each column, which spells the discs added to it.
    Table table;
    int size = 1;
    for (int column = 0; column < 7; ++column) {
      table.units[column] = size;
      size *= (2 << (6 - heights_[column])) - 1;
    }
    std::vector<signed char> values(size, unknown);
    table.values = values.data();
    std::array<int, 7> found{};
    for (int column = 0; column < 7; ++column) {
      found[column] = heights_[column] == 6 ? -2 : outcome(column, table, 0);
    }
    return found;
  }

 private:
  static constexpr signed char unknown = 2;
  struct Table {
    int units[7]{};
    int digits[7]{};
    signed char* values = nullptr;
  };

  std::uint64_t bit(int column) const {
    return std::uint64_t{1} << (7 * column + heights_[column]);
  }

  int outcome(int column, Table& table, int number) const {
    if (wins(column)) return 1;
    if (played_ == 41) return 0;
    const int digit = table.digits[column];
    table.digits[column] = 2 * digit + 1 + played_ % 2;
    number += (table.digits[column] - digit) * table.units[column];
    if (table.values[number] == unknown) {
      const FourInARow next = after(column);
      int best = -1;
      for (int reply = 0; reply < 7 && best < 1; ++reply) {
        if (next.heights_[reply] < 6) best = std::max(best, next.outcome(reply, table, number));
      }
      table.values[number] = static_cast<signed char>(best);
    }
    table.digits[column] = digit;
    return -table.values[number];
  }

  std::uint64_t mover_ = 0;
  std::uint64_t other_ = 0;
  int heights_[7]{};
  int played_ = 0;
};

}  // namespace arena::test
