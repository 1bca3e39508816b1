// The tree that `mcts` grows for one move. Every value is the bot's, as in alpha_beta.hpp.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <span>
#include <tuple>
#include <vector>

#include "explorer.hpp"

namespace lookahead {

class PlayoutTree {
 public:
  struct Node {
    double mean = 0;  // of its playouts; once it is settled, its true value
    std::int64_t visits = 0;
    Move option = no_move;  // that leads here
    std::int32_t first_child = 0;
    std::int32_t child_count = 0;
    std::int16_t turns_to_end = -1;  // with best play, once it is settled

    bool is_settled() const { return turns_to_end >= 0; }
  };

  // The first of `moves` are tried first.
  PlayoutTree(Explorer& explorer, const Position& root, std::span<const Move> moves,
              std::int64_t work_budget)
      : explorer_(explorer),
        root_(root),
        room_(moves.size() + nodes_per_playout * std::min(work_budget, most_playouts_kept)) {
    nodes_.reserve(room_ + 1);
    nodes_.emplace_back();
    expand(0, root_, moves);
  }

  const Node& root() const { return nodes_[0]; }

  // One playout: down the tree, on at random from its edge, and back up with the result.
  void grow() {
    path_.assign(1, {0});
    explorer_.play(root_, descend(root_).option, at_);
    while (last().child_count > 0 && !last().is_settled()) explorer_.play(at_, descend(at_).option);
    settle_if_over(nodes_[path_.back().node], at_);

    // Most nodes are never visited twice. But the replies to the bot's own move must be seen.
    const bool deserves_children = last().visits > 0 || path_.size() == 2;
    if (!last().is_settled() && deserves_children && path_.size() < longest_path) {
      const auto options = explorer_.options(at_);
      if (nodes_.size() + options.size() <= room_) expand(path_.back().node, at_, options);
    }
    if (!last().is_settled()) explorer_.play_out(at_);
    back_up(last().is_settled() ? last().mean : result(at_));
  }

  const Node& best_child() const {
    if (root().is_settled()) return surest_child(root(), true);
    // The most visited has the most reliable mean. But a sure result beats a worse hope.
    const Node& tried = *std::ranges::max_element(children(root()), {}, [](const Node& child) {
      return std::tuple(!child.is_settled(), child.visits, child.mean);
    });
    const Node& sure = surest_child(root(), true);
    return sure.is_settled() && sure.mean > tried.mean ? sure : tried;
  }

 private:
  static constexpr std::int64_t nodes_per_playout = 8;
  static constexpr std::int64_t most_playouts_kept = 1 << 17;  // 32 MiB of nodes
  static constexpr std::size_t longest_path = 10'000;
  // How much an uncertain move is favoured, as a share of the range of results.
  static constexpr double exploration = 0.6;
  static constexpr std::int64_t node_effort = 40;
  static constexpr std::int64_t child_effort = 8;

  struct Step {
    std::int32_t node;
    bool is_mine = false;
    bool is_chance = false;
  };

  const Node& last() const { return nodes_[path_.back().node]; }
  std::span<const Node> children(const Node& node) const {
    return std::span(nodes_).subspan(node.first_child, node.child_count);
  }

  double result(const Position& at) {
    const double value = explorer_.final_worth(at);
    lowest_ = std::min(lowest_, value);
    highest_ = std::max(highest_, value);
    return value;
  }

  // Each move is tried once, since random play is slow to notice one that ends the game.
  void expand(std::int32_t index, const Position& at, std::span<const Move> options) {
    nodes_[index].first_child = static_cast<std::int32_t>(nodes_.size());
    nodes_[index].child_count = static_cast<std::int32_t>(options.size());
    for (const Move option : options) {
      Node& child = nodes_.emplace_back(Node{.option = option});
      explorer_.allowance().spend(node_effort);
      if (at.is_chance() || explorer_.allowance().left() <= 0) continue;
      explorer_.play(at, option, next_);
      settle_if_over(child, next_);
    }
    if (!at.is_chance()) settle(nodes_[index], explorer_.is_my_turn(at));
  }

  // Adds a child of the last node to the path.
  const Node& descend(const Position& at) {
    path_.back().is_mine = explorer_.is_my_turn(at);
    path_.back().is_chance = at.is_chance();
    explorer_.allowance().spend(child_effort * (last().child_count + 4));
    const Node& child =
        at.is_chance() ? drawn_child(last(), at) : most_promising(last(), path_.back().is_mine);
    path_.push_back({static_cast<std::int32_t>(&child - nodes_.data())});
    return child;
  }

  const Node& drawn_child(const Node& parent, const Position& at) const {
    const Move outcome = explorer_.random_option(at);
    return *std::ranges::lower_bound(children(parent), outcome, {}, &Node::option);
  }

  // The UCB1 rule: the best mean, plus a bonus for having been tried little.
  const Node& most_promising(const Node& parent, bool is_mine) const {
    // bit_width stands in for a logarithm, whose last digit may differ between machines.
    const auto doublings = static_cast<double>(std::bit_width<std::uint64_t>(parent.visits));
    // While all results are alike, only the bonus can tell the moves apart.
    const double range = highest_ > lowest_ ? highest_ - lowest_ : won;
    const double bonus = exploration * range * std::sqrt(doublings);
    const Node* best = children(parent).data();
    double best_promise = -HUGE_VAL;
    for (const Node& child : children(parent)) {
      double promise = is_mine ? child.mean : -child.mean;
      if (!child.is_settled()) {
        if (child.visits == 0) return child;
        promise += bonus / std::sqrt(static_cast<double>(child.visits));
      }
      if (promise <= best_promise) continue;
      best = &child;
      best_promise = promise;
    }
    return *best;
  }

  // The best of the settled children, if there are any: the quickest win, or the slowest loss.
  const Node& surest_child(const Node& parent, bool is_mine) const {
    return *std::ranges::max_element(children(parent), {}, [&](const Node& child) {
      const double value = is_mine ? child.mean : -child.mean;
      return std::tuple(child.is_settled(), value, (value > 0 ? -1 : 1) * child.turns_to_end);
    });
  }

  void settle_if_over(Node& node, const Position& at) {
    if (!at.is_over()) return;
    node.mean = result(at);
    node.turns_to_end = 0;
  }

  // A position needs no more playouts once its mover has a sure win, or all its moves are settled.
  void settle(Node& node, bool is_mine) {
    const Node& sure = surest_child(node, is_mine);
    const bool wins = sure.is_settled() && sure.mean == (is_mine ? won : -won);
    if (!wins && !std::ranges::all_of(children(node), &Node::is_settled)) return;
    node.mean = sure.mean;
    node.turns_to_end = static_cast<std::int16_t>(sure.turns_to_end + 1);
  }

  void back_up(double value) {
    bool child_is_settled = false;
    for (auto step = path_.rbegin(); step != path_.rend(); ++step) {
      Node& node = nodes_[step->node];
      ++node.visits;
      if (!node.is_settled()) node.mean += (value - node.mean) / static_cast<double>(node.visits);
      if (child_is_settled && !step->is_chance) settle(node, step->is_mine);
      child_is_settled = node.is_settled();
    }
  }

  Explorer& explorer_;
  const Position& root_;
  std::size_t room_;         // for nodes; once it is used up, the tree stops growing
  std::vector<Node> nodes_;  // a node's children lie side by side
  std::vector<Step> path_;
  Position at_;
  Position next_;
  double lowest_ = HUGE_VAL;
  double highest_ = -HUGE_VAL;
};

}  // namespace lookahead
