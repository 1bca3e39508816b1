// Kuhn poker: the smallest game with a secret and a bluff. README.md has the rules.
#include <algorithm>
#include <arena/game.hpp>

#include "kuhn.hpp"

class Kuhn {
 public:
  static constexpr const char* name = "kuhn";
  static constexpr const char* summary = "Poker with three cards. Score: chips won";
  static constexpr std::uint32_t rules_version = 1;
  static constexpr std::uint32_t ranking = ARENA_RANK_BY_MARGIN;
  static constexpr std::uint32_t flags = ARENA_PUBLIC_SCORES;
  static constexpr arena::Parameter parameters[] = {
      {"hands", ARENA_INTEGER, "100", "hands in a game", 1, 100'000},
  };

  static const char* measure(arena::Settings settings, arena_shape& shape) {
    shape.max_turns = 5 * settings.get<std::int64_t>("hands");  // two cards, and up to three moves
    shape.move_count = 2;
    shape.chance_count = 3;
    shape.picture_width = 400;
    shape.picture_height = 240;
    return nullptr;
  }

  explicit Kuhn(arena::Settings settings) : hands_(settings.get<int>("hands")) {}

  arena_seats to_act() const {
    if (played_ == hands_) return ARENA_GAME_OVER;
    return dealt_ < 2 ? ARENA_CHANCE : ARENA_SEAT(mover());
  }

  // Chance deals a card to seat 0, and then another to seat 1.
  void chance_weights(std::uint64_t* weights) const {
    for (int card = 0; card < 3; ++card) weights[card] = dealt_ == 1 && card == cards_[0] ? 0 : 1;
  }
  void apply_chance(int card, arena::Move* /*moves*/) {
    if (dealt_ == 0) actions_ = bets_ = is_showdown_ = 0;
    cards_[1] = kuhn::hidden;
    cards_[dealt_++] = card;
  }
  std::int64_t deal_number() const { return played_; }

  static int legal_moves(int /*seat*/, arena::Move* moves) {
    moves[0] = kuhn::pass;
    moves[1] = kuhn::bet;
    return 2;
  }

  void apply(const arena::Move* moves) {
    const int seat = mover();
    const bool folds = moves[seat] == kuhn::pass && bets_ == 1;
    bets_ += moves[seat] == kuhn::bet ? 1 : 0;
    ++actions_;
    is_showdown_ = bets_ == 2 || (bets_ == 0 && actions_ == 2) ? 1 : 0;
    if (!folds && is_showdown_ == 0) return;
    const int winner = folds ? 1 - seat : cards_[0] > cards_[1] ? 0 : 1;
    lead_ += (winner == 0 ? 1 : -1) * (bets_ == 2 ? 2 : 1);
    dealt_ = 0;
    ++played_;
  }

  arena::Score score(int seat) const { return seat == 0 ? lead_ : -lead_; }
  arena::Score forfeit_score(int seat, bool offender) const {
    return offender ? -2 * arena::Score{hands_} : std::max<arena::Score>(score(seat), 1);
  }

  // This is all that a bot sees, besides the moves.
  using View = kuhn::View;
  void view(int seat, View& view) const {
    view = {cards_[seat], is_showdown_ != 0 ? cards_[1 - seat] : kuhn::hidden, bets_, actions_};
  }

  // These two say what is secret. `arena check` then finds any function that gives it away.
  arena_seats chance_seen_by() const { return ARENA_SEAT(dealt_); }
  arena_seats revealed_to() const { return is_showdown_ != 0 ? ARENA_EVERYONE : 0; }

  static std::string move_name(arena::Move move) { return move == kuhn::bet ? "bet" : "pass"; }
  std::string describe() const { return letter(cards_[0]) + " against " + letter(cards_[1]); }
  std::string describe_for(int seat) const {
    return "You hold " + letter(cards_[seat]) + ", and have won " + std::to_string(score(seat)) +
           ".";
  }

  bool is_frame() const { return dealt_ != 1; }
  void draw(arena::Picture& picture) const {
    picture.rectangle(0, 0, 400, 240, 0x1E5C3A);
    for (int seat = 0; seat < 2; ++seat) {
      const int x = 100 + 200 * seat;
      picture.name(x, 30, 20, 180, seat);
      picture.rectangle(x - 40, 60, 80, 112, 0xFFFFFF, 8);
      const bool is_shown = picture.is_for(seat) || is_showdown_ != 0;
      picture.label(x, 116, 56, letter(is_shown ? cards_[seat] : kuhn::hidden), 0x191B22);
    }
    picture.label(200, 206, 22, "pot " + std::to_string(2 + bets_), 0xFFFFFF);
  }

 private:
  static std::string letter(int card) { return {"JQK?"[card]}; }
  int mover() const { return (played_ + actions_) % 2; }

  int hands_;
  int played_ = 0;
  int lead_ = 0;   // of seat 0
  int dealt_ = 0;  // 0 between hands, while the last one is still on the table
  int cards_[2] = {kuhn::hidden, kuhn::hidden};
  int actions_ = 0;
  int bets_ = 0;
  int is_showdown_ = 0;
};

ARENA_GAME_CLASS(Kuhn)
