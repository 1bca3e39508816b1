// No-limit Texas hold'em. Each hand starts with fresh stacks, which are dealt like the cards. So a
// hand is the same whatever happened before it, and unequal stacks make side pots.
#include <arena/game.hpp>

#include "poker_pictures.hpp"

namespace {

class Poker {
 public:
  static constexpr const char* name = "poker";
  static constexpr const char* summary = "No-limit Texas hold'em. Score: chips won";
  static constexpr std::uint32_t rules_version = 1;
  static constexpr std::uint32_t ranking = ARENA_RANK_BY_MARGIN;
  static constexpr std::uint32_t flags = ARENA_PUBLIC_SCORES;
  static constexpr arena::Parameter parameters[] = {
      {"seats", ARENA_INTEGER, "2", "players", 2, POKER_MAX_SEATS},
      {"hands", ARENA_INTEGER, "60", "hands in a game", 1, 100'000},
      {"stack", ARENA_INTEGER, "200", "the largest stack; the blinds are 1 and 2", 20, 2000},
      {"equal_stacks", ARENA_BOOLEAN, "false", "gives everybody the largest stack", 0, 0},
  };
  using View = poker_view;

  static const char* measure(arena::Settings settings, arena_shape& shape) {
    const int players = settings.get<int>("seats");
    const int stack = settings.get<int>("stack");
    // A raise adds at least the big blind, unless it is an all-in. Everybody may answer each.
    const int turns_in_hand = 3 * players + 5 + players * (4 + players + stack / POKER_BIG_BLIND);
    shape.max_turns = settings.get<std::int64_t>("hands") * turns_in_hand;
    shape.move_count = stack + 1;
    shape.chance_count = POKER_CARDS;
    shape.picture_width = poker::picture_width;
    shape.picture_height = poker::picture_height;
    return nullptr;
  }

  explicit Poker(arena::Settings settings)
      : stack_(settings.get<int>("stack")), has_equal_stacks_(settings.get<int>("equal_stacks")) {
    hand_.table.seats = settings.get<int>("seats");
    hand_.table.hands = settings.get<int>("hands");
    hand_.table.is_hand_over = 1;
  }

  int seats() const { return hand_.table.seats; }

  arena_seats to_act() const {
    if (is_dealing() && hand_.table.hand == hand_.table.hands) return ARENA_GAME_OVER;
    return hand_.actor == poker::nobody ? ARENA_CHANCE : ARENA_SEAT(hand_.actor);
  }

  int legal_moves(int seat, arena::Move* moves) const {
    int count = 0;
    moves[count++] = POKER_FOLD;
    moves[count++] = POKER_CALL;
    const int most = hand_.max_raise(seat);
    for (int chips = hand_.min_raise(seat); chips <= most && most > 0; ++chips)
      moves[count++] = chips;
    return count;
  }

  void apply(const arena::Move* moves) { hand_.act(moves[hand_.actor]); }

  void remove_seat(int seat) {
    removed_ |= ARENA_SEAT(seat);
    hand_.fold_out_of_turn(seat);
  }

  // A hand begins with a stack for each seat, and then two cards for each. A seat that is out still
  // gets them, so that the others' cards stay the same.
  std::int64_t deal_number() const { return hand_.table.hand - (is_dealing() ? 0 : 1); }

  void chance_weights(std::uint64_t* weights) const {
    if (is_dealing() && dealt_ < seats()) {
      for (int size = has_equal_stacks_ != 0 ? stack_sizes - 1 : 0; size < stack_sizes; ++size)
        weights[size] = 1;
      return;
    }
    std::fill_n(weights, POKER_CARDS, 1);
    const int known = is_dealing() ? dealt_ : 3 * seats();
    for (int index = seats(); index < known; ++index) weights[deal_[index]] = 0;
    for (int index = 0; index < hand_.table.board_count && !is_dealing(); ++index)
      weights[hand_.table.board[index]] = 0;
  }

  void apply_chance(int outcome, arena::Move* /*moves*/) {
    if (!is_dealing()) return hand_.add_to_board(outcome);
    deal_[dealt_++] = outcome;
    if (dealt_ == 3 * seats()) begin_hand();
  }

  arena::Score score(int seat) const { return hand_.table.players[seat].score; }
  arena::Score forfeit_score(int seat, bool offender) const {
    return offender ? -arena::Score{stack_} * hand_.table.hands
                    : std::max<arena::Score>(score(seat), 1);
  }

  void view(int seat, View& view) const {
    view = seen_by(ARENA_SEAT(seat)).table;
    view.seat = seat;
    if (seat != hand_.actor) return;
    view.to_call = hand_.to_call(seat);
    view.min_raise = hand_.min_raise(seat);
    view.max_raise = hand_.max_raise(seat);
  }

  arena_seats chance_seen_by() const {
    return is_dealing() && dealt_ >= seats() ? ARENA_SEAT((dealt_ - seats()) / 2) : ARENA_EVERYONE;
  }
  arena_seats revealed_to() const {
    return hand_.has_showdown != 0 && dealt_ == 0 ? ARENA_EVERYONE : 0;
  }

  static std::string move_name(arena::Move move) {
    if (move > POKER_CALL) return "raise " + std::to_string(move);
    return move == POKER_FOLD ? "fold" : "call";
  }
  static std::string spellings(arena::Move move) {
    if (move > POKER_CALL) return "bet " + std::to_string(move);
    return move == POKER_CALL ? "check" : "";
  }

  std::string describe() const { return poker::table_text(seen_by(ARENA_EVERYONE)); }

  std::string describe_for(int seat) const {
    auto now = seen_by(ARENA_SEAT(seat));
    now.table.seat = seat;
    const auto cost = std::to_string(hand_.to_call(seat));
    return poker::table_text(now) + (seat == hand_.actor ? "\nA call costs " + cost + "." : "");
  }

  bool is_frame() const {
    const int board = hand_.table.board_count;
    return hand_.table.hand > 0 && dealt_ == 0 && board != 1 && board != 2;
  }

  void draw(arena::Picture& picture) const {
    arena_seats viewers = 0;
    for (int seat = 0; seat < seats(); ++seat)
      viewers |= picture.is_for(seat) ? ARENA_SEAT(seat) : 0;
    poker::draw_table(picture, seen_by(viewers));
  }

 private:
  static constexpr int stack_sizes = 4;  // a quarter of the largest, a half, and so on

  bool is_dealing() const { return hand_.table.is_hand_over != 0; }

  poker::Hand seen_by(arena_seats viewers) const {
    auto hand = hand_;
    hand.table.seat = poker::nobody;
    for (int seat = 0; seat < hand.table.seats; ++seat) {
      auto& player = hand.table.players[seat];
      const bool is_shown =
          (viewers & ARENA_SEAT(seat)) != 0 || (hand.has_showdown != 0 && player.has_folded == 0);
      if (!is_shown || hand.table.hand == 0) player.cards[0] = player.cards[1] = POKER_NO_CARD;
    }
    return hand;
  }

  void begin_hand() {
    const auto previous = std::exchange(hand_, {});
    auto& table = hand_.table;
    table.seats = previous.table.seats;
    table.hands = previous.table.hands;
    table.hand = previous.table.hand + 1;
    table.button = previous.table.hand % seats();
    std::fill_n(table.board, 5, POKER_NO_CARD);
    for (int seat = 0; seat < seats(); ++seat) {
      auto& player = table.players[seat];
      std::copy_n(&deal_[seats() + 2 * seat], 2, player.cards);
      player.stack = stack_ * (deal_[seat] + 1) / stack_sizes;
      player.has_folded = (removed_ & ARENA_SEAT(seat)) != 0 ? 1 : 0;
      player.score = previous.table.players[seat].score;
    }
    dealt_ = 0;
    hand_.begin();
  }

  int stack_;
  int has_equal_stacks_;
  arena_seats removed_ = 0;
  int dealt_ = 0;  // of the next hand, while the last one is still on the table
  int deal_[3 * POKER_MAX_SEATS] = {};
  poker::Hand hand_;
};

}  // namespace

ARENA_GAME_CLASS(Poker)
