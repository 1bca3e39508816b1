#include "engine/sim/position.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "base/error.hpp"

namespace arena::sim {
namespace {

constexpr std::uint64_t max_total_weight = std::uint64_t{1} << 63;

std::uint64_t draw_below(arena_random& stream, std::uint64_t bound) {
  // This is 2^64 mod bound. Skipping that many values makes all results equally likely.
  const std::uint64_t surplus = (0 - bound) % bound;
  for (;;) {
    const std::uint64_t bits = arena_random_next(&stream);
    if (bits >= surplus) return bits % bound;
  }
}

template <class Write>
std::string description(const arena_shape& shape, Write write) {
  std::string text(plugin::description_capacity(shape) + 1, 0);
  write(text.data(), static_cast<std::uint32_t>(text.size() - 1));
  return text.substr(0, text.find('\0'));
}

}  // namespace

Position::Position(const plugin::Rules& rules, plugin::State state)
    : table_(&rules.table()),
      max_turns_(rules.shape().max_turns),
      has_fixed_question_(rules.has(ARENA_FIXED_MOVES) && rules.view_size() == 0),
      to_act_(table_->to_act(state.data())),
      state_(std::move(state)),
      rules_(&rules) {
  check_actors();
}

bool Position::refresh_legal(int seat) {
  auto& kept = legal_[seat];
  if (!kept.empty() && (table_->flags & ARENA_FIXED_MOVES) != 0) return false;
  const int move_count = rules_->shape().move_count;
  thread_local std::vector<Move> scratch;
  scratch.resize(move_count);
  const int count = table_->legal_moves(state_.data(), seat, scratch.data());
  if (count < 1 || count > move_count)
    throw_broken_promise("legal_moves gave no move, or more than move_count");
  const std::span<const Move> found(scratch.data(), count);
  if (std::ranges::equal(found, kept)) return false;
  if (found.front() < 0 || found.back() >= move_count ||
      std::ranges::adjacent_find(found, std::greater_equal()) != found.end()) {
    throw_broken_promise("legal_moves gave moves that do not ascend from 0 to below move_count");
  }
  kept.assign(found.begin(), found.end());
  std::uint32_t run = 1;
  while (run < kept.size() && kept[run] == kept[run - 1] + 1) ++run;
  gapless_[seat] = {static_cast<std::uint32_t>(kept.front()), run};
  return true;
}

Question Position::question_for(int seat) {
  const bool changed = refresh_legal(seat);
  const bool open = (table_->flags & ARENA_OPEN_INFORMATION) != 0;
  if (!open && rules_->shape().view_size > 0) {
    view_.assign(rules_->shape().view_size, 0);
    table_->view(state_.data(), seat, view_.data());
  }
  const auto& shown = open ? state_ : view_;
  return {legal_[seat], changed, {shown.data(), shown.size()}};
}

bool Position::is_listed(int seat, Move move) const {
  return std::ranges::binary_search(legal_[seat], move);
}

std::int32_t Position::draw_chance(arena_random& stream) const {
  thread_local std::vector<std::uint64_t> weights;
  weights.assign(rules_->shape().chance_count, 0);
  table_->chance_weights(state_.data(), weights.data());
  std::uint64_t total = 0;
  for (const auto weight : weights) {
    if (weight > max_total_weight - total)
      throw_broken_promise("chance_weights add up to more than 2^63");
    total += weight;
  }
  if (total == 0) throw_broken_promise("chance_weights are all 0");
  std::int32_t outcome = 0;
  for (auto left = draw_below(stream, total); left >= weights[outcome]; ++outcome) {
    left -= weights[outcome];
  }
  return outcome;
}

Moves Position::apply_chance(std::int32_t outcome) {
  auto effects = Moves().array();
  to_act_ = table_->apply_chance(state_.data(), outcome, effects.data());
  ++turns_;
  check_turn(Moves(effects));
  return Moves(effects);
}

void Position::check_turn(Moves effects) const {
  check_actors();
  if (turns_ >= max_turns_ && to_act_ != ARENA_GAME_OVER)
    throw_broken_promise("it went on past max_turns");
  for (const Move move : effects.array()) {
    if (move < ARENA_NO_MOVE || move >= rules_->shape().move_count) {
      throw_broken_promise("a move that took effect is not below move_count");
    }
  }
}

void Position::check_actors() const {
  if (to_act_ == ARENA_CHANCE ? rules_->shape().chance_count == 0 : to_act_ > all_seats) {
    throw_broken_promise("it named a seat to act that does not exist");
  }
}

std::string Position::picture() const {
  const auto& shape = rules_->shape();
  if (table_->describe != nullptr) {
    return description(shape, std::bind_front(table_->describe, state_.data()));
  }
  std::string text;
  for (int square = 0; square < shape.grid_rows * shape.grid_columns; ++square) {
    if (square > 0) text += square % shape.grid_columns == 0 ? '\n' : ' ';
    const std::string written = cell(square).text;
    text += written.empty() ? "." : written;
  }
  return text;
}

std::string Position::picture_for(int seat) const {
  const auto describe_for = rules_->game().person().describe_for;
  if (describe_for == nullptr) return "";
  return description(rules_->shape(), std::bind_front(describe_for, state_.data(), seat));
}

arena_cell Position::cell(int square) const {
  const int columns = rules_->shape().grid_columns;
  arena_cell cell{sizeof cell, ARENA_NO_SEAT, 0, {}};
  table_->cell(state_.data(), square / columns, square % columns, &cell);
  cell.text[sizeof cell.text - 1] = 0;
  return cell;
}

BySeat<Score> Position::forfeit_scores(arena_seats offenders) const {
  BySeat<Score> scores{};
  table_->forfeit(state_.data(), offenders, scores.data());
  return scores;
}

void Position::throw_broken_promise(const char* promise) const {
  throw MachineError(fmt::format(
      "the game {} is at fault: {}. No bot is to blame. See <arena/game.h>, and mend the game.",
      rules_->game().name(), promise));
}

}  // namespace arena::sim
