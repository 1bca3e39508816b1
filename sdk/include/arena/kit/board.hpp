// Part of <arena/kit/play.hpp>: one game's position, moved on by the game's own functions.
#ifndef ARENA_KIT_BOARD_HPP
#define ARENA_KIT_BOARD_HPP

#include <arena/bot.h>

#include <algorithm>
#include <arena/kit/values.hpp>
#include <array>
#include <cstring>

namespace arena::kit::detail {

// One for each seat.
using Moves = std::array<Move, ARENA_MAX_SEATS>;
using Scores = std::array<Score, ARENA_MAX_SEATS>;
using OrderLists = std::array<std::vector<Move>, ARENA_MAX_SEATS>;

inline Moves no_moves() {
  Moves moves;
  moves.fill(no_move);
  return moves;
}

// SplitMix64 (Steele, Lea and Flood, 2014), so that neighbouring seeds give unrelated streams.
inline arena_random next_stream(std::uint64_t& seed) {
  arena_random stream{};
  for (auto& word : stream.words) {
    word = seed += 0x9E3779B97F4A7C15U;
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9U;
    word = (word ^ word >> 27) * 0x94D049BB133111EBU;
    word ^= word >> 31;
  }
  return stream;
}

// A plugin that was built with an older SDK has a shorter table.
template <class Table>
Table whole_table_of(const Table& table) {
  Table whole{};
  std::memcpy(static_cast<void*>(&whole), &table,
              std::min<std::size_t>(table.prefix.size, sizeof whole));
  return whole;
}

// Zeroed bytes, aligned as the ABI promises.
class Block {
 public:
  explicit Block(std::uint64_t size) : lines_(static_cast<std::size_t>(size / sizeof(Line) + 1)) {}

  void* get() { return lines_.data(); }
  const void* get() const { return lines_.data(); }
  bool operator==(const Block& other) const {
    return std::memcmp(get(), other.get(), lines_.size() * sizeof(Line)) == 0;
  }

 private:
  struct alignas(64) Line {
    unsigned char bytes[64];
  };

  std::vector<Line> lines_;
};

class Board {
 public:
  Board(const arena_game& rules, const std::string& settings, const arena_random& chance)
      : rules_(whole_table_of(rules)),
        settings_(rules.parameters, rules.parameter_count, settings, {}),
        shape_(measured()),
        state_(shape_.state_size),
        chance_(chance),
        deal_seed_(chance.words[0]) {
    rules_.start(state_.get(), settings_.get());
    for (Move move = 0; move < shape_.move_count; ++move) {
      char name[64] = {};
      if (rules_.move_name != nullptr) rules_.move_name(state_.get(), move, name, sizeof name - 1);
      move_names_.push_back(name[0] != 0 ? std::string(name) : std::to_string(move));
    }
  }

  const arena_game& rules() const { return rules_; }
  const arena_settings* settings() const { return settings_.get(); }
  const arena_shape& shape() const { return shape_; }
  const Texts& move_names() const { return move_names_; }
  int seats() const { return shape_.seats; }
  bool has(std::uint32_t flag) const { return (rules_.flags & flag) != 0; }
  bool is_open() const { return has(ARENA_OPEN_INFORMATION); }

  arena_seats to_act() const { return rules_.to_act(state_.get()); }
  bool is_to_act(int seat) const { return (to_act() & ARENA_SEAT(seat)) != 0; }

  std::vector<Move> legal(int seat) const {
    std::vector<Move> moves(static_cast<std::size_t>(shape_.move_count));
    const auto count = rules_.legal_moves(state_.get(), seat, moves.data());
    if (count < 1 || count > shape_.move_count) broken("gave no legal move, or too many");
    moves.resize(static_cast<std::size_t>(count));
    return moves;
  }

  // Empty if the move is legal.
  std::string objection_to(int seat, Move move) const {
    const auto moves = legal(seat);
    if (std::binary_search(moves.begin(), moves.end(), move)) return "";
    Texts numbers;
    for (const Move other : moves) numbers.push_back(std::to_string(other));
    return "played " + std::to_string(move) + ", and the legal moves were " + list_of(numbers);
  }

  // Empty if the first `count` of these orders are a legal list.
  std::string objection_to(int seat, const std::vector<Move>& orders, std::int32_t count) const {
    if (count < 0 || count > shape_.max_orders) {
      return "gave a list of " + std::to_string(count) + " numbers, and it may have 0 to " +
             std::to_string(shape_.max_orders);
    }
    if (count % std::max(shape_.order_size, 1) != 0)
      return "gave part of an order, which takes " + std::to_string(shape_.order_size) + " numbers";
    const auto end = orders.begin() + count;
    const auto wrong = std::find_if(
        orders.begin(), end, [&](Move order) { return order < 0 || order >= shape_.move_count; });
    if (wrong != end) {
      return "gave the order " + std::to_string(*wrong) + ", and orders go from 0 to " +
             std::to_string(shape_.move_count - 1);
    }
    const arena_orders list{orders.data(), count};
    char text[256] = {};
    rules_.check_orders(view_for(seat).get(), seat, &list, text, sizeof text - 1);
    return text[0] == 0 ? "" : std::string("gave illegal orders: ") + text;
  }

  std::uint64_t view_size() const { return is_open() ? shape_.state_size : shape_.view_size; }
  Block view_for(int seat) const {
    if (is_open()) return state_;
    Block view(shape_.view_size);
    if (shape_.view_size > 0) rules_.view(state_.get(), seat, view.get());
    return view;
  }

  // These three give the moves that took effect.
  Moves play(Moves moves) {
    count_turn();
    rules_.apply(state_.get(), moves.data());
    return moves;
  }
  Moves play(const OrderLists& lists) {
    count_turn();
    auto moves = no_moves();
    std::array<arena_orders, ARENA_MAX_SEATS> orders{};
    for (std::size_t seat = 0; seat < lists.size(); ++seat) {
      orders[seat] = {lists[seat].data(), static_cast<std::int32_t>(lists[seat].size())};
      if (is_to_act(static_cast<int>(seat))) moves[seat] = 0;
    }
    rules_.apply_orders(state_.get(), orders.data());
    return moves;
  }
  Moves play_chance() {
    count_turn();
    auto moves = no_moves();
    rules_.apply_chance(state_.get(), draw_outcome(), moves.data());
    return moves;
  }

  Scores scores(arena_seats offenders = 0) const {
    Scores scores{};
    if (offenders == 0) {
      rules_.scores(state_.get(), scores.data());
    } else {
      rules_.forfeit(state_.get(), offenders, scores.data());
    }
    return scores;
  }

  std::string picture() const {
    if (rules_.describe == nullptr) return "";
    const auto room = static_cast<std::uint32_t>(4096 + 8 * shape_.grid_rows * shape_.grid_columns);
    std::vector<char> text(room + 1);
    rules_.describe(state_.get(), text.data(), room);
    return text.data();
  }

 private:
  // Every move is kept in memory.
  static constexpr std::int64_t most_turns = 10'000'000;

  arena_shape measured() const {
    arena_shape shape{};
    shape.size = sizeof shape;
    if (const char* objection = rules_.measure(settings_.get(), &shape)) {
      throw std::invalid_argument(std::string("these settings make no game: ") + objection + ".");
    }
    if (shape.seats < 2 || shape.seats > ARENA_MAX_SEATS) broken("does not have 2 to 8 seats");
    return shape;
  }

  void count_turn() {
    if (++turns_ > shape_.max_turns) broken("went on past max_turns");
    if (turns_ > most_turns) {
      throw std::invalid_argument("the kit plays at most 10,000,000 turns. Shorten the game.");
    }
  }

  std::int32_t draw_outcome() {
    if (rules_.deal_number != nullptr && rules_.deal_number(state_.get()) != deal_) {
      deal_ = rules_.deal_number(state_.get());
      auto seed = deal_seed_ + static_cast<std::uint64_t>(deal_);
      chance_ = next_stream(seed);
    }
    std::vector<std::uint64_t> weights(static_cast<std::size_t>(shape_.chance_count));
    rules_.chance_weights(state_.get(), weights.data());
    std::uint64_t total = 0;
    for (const auto weight : weights) total += weight;
    if (total == 0) broken("gave chance no outcome");
    // Numbers below 2^64 mod total would make the first outcomes likelier.
    std::uint64_t drawn = arena_random_next(&chance_);
    while (drawn < (0 - total) % total) drawn = arena_random_next(&chance_);
    std::size_t outcome = 0;
    for (drawn %= total; drawn >= weights[outcome]; ++outcome) drawn -= weights[outcome];
    return static_cast<std::int32_t>(outcome);
  }

  [[noreturn]] void broken(const char* how) const {
    throw std::logic_error("the game " + std::string(rules_.name) + " " + how +
                           ". Run `arena check` on the game.");
  }

  arena_game rules_;
  Values settings_;
  arena_shape shape_;
  Block state_;
  arena_random chance_;
  std::uint64_t deal_seed_;
  std::int64_t deal_ = 0;
  Texts move_names_;
  std::int64_t turns_ = 0;
};

}  // namespace arena::kit::detail

#endif
