// Othello, on 8 by 8 squares. A move is a square, counted by rows from 0 at the top left, or a
// pass.
#include <algorithm>
#include <arena/game.hpp>

#include "othello_board.hpp"

namespace {

using othello::bit_of;

class Othello {
 public:
  static constexpr const char* name = "othello";
  static constexpr const char* summary = "Flip discs by enclosing them; the most discs win";
  static constexpr std::uint32_t rules_version = 1;
  static constexpr std::uint32_t ranking = ARENA_RANK_BY_WINS;
  static constexpr std::uint32_t flags = ARENA_OPEN_INFORMATION;
  static constexpr arena::Parameter parameters[] = {
      {"opening", ARENA_INTEGER, "0", "random moves before the bots take over", 0, 40},
  };

  static const char* measure(arena::Settings settings, arena_shape& shape) {
    shape.max_turns = 2 * 60;  // each disc may follow a pass
    shape.move_count = othello::pass + 1;
    shape.chance_count = settings.get<int>("opening") > 0 ? shape.move_count : 0;
    shape.grid_rows = shape.grid_columns = 8;
    shape.picture_width = 2 * margin + 8 * side;
    shape.picture_height = top + 8 * side + margin;
    return nullptr;
  }

  explicit Othello(arena::Settings settings) : opening_(settings.get<int>("opening")) {}

  arena_seats to_act() const {
    if (moves_ == 0 && board_.passed().moves() == 0) return ARENA_GAME_OVER;
    return played_ < opening_ ? ARENA_CHANCE : ARENA_SEAT(mover());
  }

  int legal_moves(int /*seat*/, arena::Move* moves) const {
    int count = 0;
    for (auto left = moves_; left != 0; left &= left - 1) moves[count++] = std::countr_zero(left);
    if (count == 0) moves[count++] = othello::pass;
    return count;
  }

  void apply(const arena::Move* moves) {
    last_ = moves[mover()];
    board_ = board_.after(static_cast<int>(last_));
    moves_ = board_.moves();
    ++played_;
  }

  void chance_weights(std::uint64_t* weights) const {
    for (int square = 0; square < 64; ++square) weights[square] = moves_ >> square & 1;
    weights[othello::pass] = moves_ == 0 ? 1 : 0;
  }
  void apply_chance(int outcome, arena::Move* moves) {
    moves[mover()] = outcome;
    apply(moves);
  }

  arena::Score score(int seat) const { return std::popcount(discs_of(seat)); }
  arena::Score forfeit_score(int seat, bool offender) const {
    return offender ? 0 : std::max<arena::Score>(score(seat), 1);
  }

  static std::string move_name(arena::Move move) {
    if (move == othello::pass) return "pass";
    return {static_cast<char>('a' + move % 8), static_cast<char>('1' + move / 8)};
  }

  std::string describe() const {
    std::string text = "  a b c d e f g h";
    for (int square = 0; square < 64; ++square) {
      if (square % 8 == 0) text += "\n" + std::to_string(square / 8 + 1);
      text += {' ', symbols[owner_of(square) + 1]};
    }
    return text;
  }

  void cell(int row, int column, arena_cell& cell) const {
    cell.seat = owner_of(8 * row + column);
    if (cell.seat != ARENA_NO_SEAT) cell.text[0] = symbols[cell.seat + 1];
  }

  void draw(arena::Picture& picture) const {
    constexpr arena::Colour pale = 0xC9D4CE;
    picture.rectangle(0, 0, 2 * margin + 8 * side, top + 8 * side + margin, 0x22312B, 24);
    picture.rectangle(margin, top, 8 * side, 8 * side, 0x1F8551, 6);
    for (int line = 0; line < 8; ++line) {
      const int across = margin + line * side;
      const int down = top + line * side;
      const auto square = move_name(9 * line);
      picture.label(across + side / 2, top + 8 * side + margin / 2, 28, square.substr(0, 1), pale);
      picture.label(margin / 2, down + side / 2, 28, square.substr(1), pale);
      if (line == 0) continue;
      picture.rectangle(across - 2, top, 4, 8 * side, 0x17643D);
      picture.rectangle(margin, down - 2, 8 * side, 4, 0x17643D);
    }
    for (int square = 0; square < 64; ++square) {
      const int x = margin + square % 8 * side + side / 2;
      const int y = top + square / 8 * side + side / 2;
      if (owner_of(square) != ARENA_NO_SEAT) {
        picture.circle(x + 2, y + 4, 42, 0x0E3D25);
        picture.circle(x, y, 42, disc_colours[owner_of(square)]).id = 1 + square;
      }
      if ((moves_ & bit_of(square)) != 0)
        picture.circle(x, y, 9, disc_colours[mover()]).transparency = 60;
      if (square == last_) picture.circle(x, y, 10, 0xE5484D);
    }
    for (int seat = 0; seat < 2; ++seat) {
      const int left = margin + seat * 4 * side;
      picture.circle(left + side / 2, top / 2, 36, pale);
      picture.circle(left + side / 2, top / 2, 34, disc_colours[seat]);
      picture.label(left + side / 2, top / 2, 36, std::to_string(score(seat)),
                    disc_colours[1 - seat]);
      picture.name(left + 5 * side / 2 - 10, top / 2, 36, 3 * side - 30, seat);
    }
  }

 private:
  static constexpr const char* symbols = ".XO";
  static constexpr arena::Colour disc_colours[] = {0x15171C, 0xF5F3EC};
  // These three are in the picture's units.
  static constexpr int side = 100;
  static constexpr int margin = 44;
  static constexpr int top = 100;

  int mover() const { return played_ % 2; }
  othello::Squares discs_of(int seat) const {
    return seat == mover() ? board_.mine : board_.theirs;
  }
  int owner_of(int square) const {
    if ((board_.empty() & bit_of(square)) != 0) return ARENA_NO_SEAT;
    return (discs_of(0) & bit_of(square)) != 0 ? 0 : 1;
  }

  // Black starts on e4 and d5.
  othello::Board board_{bit_of(28) | bit_of(35), bit_of(27) | bit_of(36)};
  othello::Squares moves_ = board_.moves();
  std::int64_t last_ = othello::pass;
  int played_ = 0;
  int opening_;
};

}  // namespace

ARENA_GAME_CLASS(Othello)
