#include "engine/admission/look_ahead.hpp"

#include <algorithm>
#include <cmath>

namespace arena::admission {
namespace {

// In a game with more legal moves than this, a random part of them is searched.
constexpr std::size_t max_branches = 64;

class TreeSearch {
 public:
  TreeSearch(const sim::Position& root, const sim::Moves& chosen, const LookAhead& plan,
             arena_random& stream)
      : root_(root), chosen_(chosen), plan_(plan), stream_(stream), position_(root) {}

  sim::Move best_move() {
    // Each move is tried at least once.
    do {
      try_one_game();
    } while (turns_tried_ < plan_.turns || nodes_[0].visits < nodes_[0].count);
    const auto moves = std::span(nodes_).subspan(nodes_[0].first, nodes_[0].count);
    return std::ranges::max(moves, {},
                            [](const Node& node) { return std::pair(node.visits, node.points); })
        .move;
  }

 private:
  // A sequence of moves from the root. Chance is drawn again each time, so it is no part of that.
  struct Node {
    sim::Move move = ARENA_NO_MOVE;
    int seat = 0;  // who made the move
    int visits = 0;
    float points = 0;  // for that seat
    int first = 0;     // the moves that may follow
    int count = 0;
  };

  int below(std::size_t bound) {
    return arena_random_next_below(&stream_, static_cast<int>(bound));
  }
  sim::Score lead_in(const sim::Position& position) const {
    const auto scores = position.scores();
    return scores[plan_.seat] - scores[plan_.rival];
  }

  // Plays the turns for which no move is missing. Returns the next seat to choose, if any.
  std::optional<int> next_seat() {
    for (; position_.to_act() != ARENA_GAME_OVER; ++turns_tried_) {
      if (position_.to_act() == ARENA_CHANCE) {
        position_.apply_chance(position_.draw_chance(stream_));
        continue;
      }
      // The searching seat chooses last, so that it can answer the others' moves.
      for (int step = 1, seats = root_.rules().seats(); step <= seats; ++step) {
        const int seat = plan_.seat + step - (plan_.seat + step < seats ? 0 : seats);
        if (position_.is_to_act(seat) && pending_[seat] == ARENA_NO_MOVE) return seat;
      }
      position_.apply(std::exchange(pending_, {}));
    }
    return std::nullopt;
  }

  void add_moves(int parent, int seat, std::span<const sim::Move> legal) {
    // Late in a long game, there is time to try only a few.
    const auto affordable = plan_.horizon > 0 ? plan_.turns / plan_.horizon : INT64_MAX;
    const auto count = std::min(legal.size(), std::clamp<std::size_t>(affordable, 8, max_branches));
    nodes_[parent].first = static_cast<int>(nodes_.size());
    nodes_[parent].count = static_cast<int>(count);
    const std::size_t start = below(legal.size());
    for (std::size_t step = 0; step < count; ++step)
      nodes_.push_back({legal[(start + step * legal.size() / count) % legal.size()], seat});
  }

  // Returns the child that most deserves a visit, or 0 if chance has made them all illegal.
  int choose_child(const Node& parent, int seat) const {
    // Unlike a logarithm, a square root is the same on every machine.
    const float curiosity = std::sqrt(std::sqrt(static_cast<float>(parent.visits))) / 4;
    std::pair<float, int> best{-1, 0};
    for (int index = parent.first; index < parent.first + parent.count; ++index) {
      const auto& child = nodes_[index];
      if (child.seat != seat || !position_.is_legal(seat, child.move)) continue;
      if (child.visits == 0) return index;
      const auto visits = static_cast<float>(child.visits);
      best = std::max(best, {child.points / visits + std::sqrt(curiosity / visits), index});
    }
    return best.second;
  }

  void try_one_game() {
    position_ = root_;
    pending_ = chosen_;
    path_ = {0};
    bool is_in_tree = true;
    for (auto seat = next_seat(); seat; seat = next_seat()) {
      if (!is_in_tree && position_.turns() - root_.turns() >= plan_.horizon) break;
      const auto legal = position_.question_for(*seat).legal;
      turns_tried_ += std::ssize(legal) / 16;
      if (is_in_tree && nodes_[path_.back()].count == 0) add_moves(path_.back(), *seat, legal);
      const int child = is_in_tree ? choose_child(nodes_[path_.back()], *seat) : 0;
      is_in_tree = child != 0 && nodes_[child].visits > 0;
      if (child != 0) path_.push_back(child);
      pending_[*seat] = child != 0 ? nodes_[child].move : legal[below(legal.size())];
    }
    // A game that ends at once costs time too.
    turns_tried_ += 8;
    count_result();
  }

  void count_result() {
    const bool is_over = position_.to_act() == ARENA_GAME_OVER;
    const auto lead = lead_in(position_) - (is_over ? 0 : lead_in(root_));
    const float win = lead == 0 ? 0.5F : lead > 0 ? 1 : 0;
    const auto longest =
        std::min<std::int64_t>(plan_.horizon + 1, root_.rules().shape().max_turns - root_.turns());
    const float length =
        is_over ? std::min(1.0F, static_cast<float>(position_.turns() - root_.turns()) /
                                     static_cast<float>(longest))
                : 1;
    // A long game needs an opponent that does not lose, and does not win early.
    const float own = plan_.aim == Aim::win    ? win
                      : plan_.aim == Aim::lose ? 1 - win
                                               : length * (lead < 0 && is_over ? 0.5F : 1);
    for (const int index : path_) {
      auto& node = nodes_[index];
      ++node.visits;
      node.points += node.seat == plan_.seat ? own : 1 - win;
    }
  }

  const sim::Position& root_;
  sim::Moves chosen_;
  const LookAhead& plan_;
  arena_random& stream_;
  std::vector<Node> nodes_{1};
  std::int64_t turns_tried_ = 0;
  // These three describe the game that is being tried.
  sim::Position position_;
  sim::Moves pending_;
  std::vector<int> path_;
};

}  // namespace

sim::Move look_ahead(const sim::Position& position, const sim::Moves& chosen, const LookAhead& plan,
                     arena_random& stream) {
  return TreeSearch(position, chosen, plan, stream).best_move();
}

}  // namespace arena::admission
