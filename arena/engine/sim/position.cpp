#include "engine/sim/position.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <functional>

#include "base/error.hpp"
#include "engine/plugin/picture.hpp"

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
std::string text_from(const arena_shape& shape, Write write) {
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
      rules_(&rules),
      lists_(rules.seats()) {
  check_actors();
}

bool Position::refresh_legal(int seat) {
  auto& kept = lists_[seat];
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

std::string_view Position::view_for(int seat) {
  const bool open = rules_->has(ARENA_OPEN_INFORMATION);
  if (!open && rules_->shape().view_size > 0) {
    view_.assign(rules_->shape().view_size, 0);
    table_->view(state_.data(), seat, view_.data());
  }
  const auto& shown = open ? state_ : view_;
  return {shown.data(), shown.size()};
}

Question Position::question_for(int seat) {
  const auto view = rules_->has(ARENA_SECRETS) ? std::string_view() : view_for(seat);
  if (rules_->has(ARENA_ORDERS)) return {{}, false, view};
  const bool changed = refresh_legal(seat);
  return {lists_[seat], changed, view};
}

std::optional<std::string> Position::take_orders(int seat, const Choice& choice) {
  lists_[seat] = choice.orders;
  return objection_to(*rules_, view_for(seat), seat, choice);
}

Move Position::stand_in_for(int seat) {
  if (!rules_->has(ARENA_ORDERS)) return question_for(seat).legal.front();
  if (!take_orders(seat, Choice::of_orders({}))) return 0;
  arena_random stream{{1, 2, 3, 4}};
  if (take_orders(seat, random_orders(*rules_, view_for(seat), seat, stream)))
    throw_broken_promise("random_orders gave a list that is not legal");
  return 0;
}

void Position::remove_seat(int seat) {
  if (table_->remove_seat == nullptr || to_act_ == ARENA_GAME_OVER) return;
  removed_ |= ARENA_SEAT(seat);
  to_act_ = table_->remove_seat(state_.data(), seat);
  check_actors();
}

bool Position::is_listed(int seat, Move move) const {
  return std::ranges::binary_search(lists_[seat], move);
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

std::optional<std::int64_t> Position::deal_number() const {
  if (table_->deal_number == nullptr) return std::nullopt;
  return table_->deal_number(state_.data());
}

Moves Position::apply(Moves moves) {
  if (rules_->has(ARENA_ORDERS)) {
    std::array<arena_orders, plugin::max_seats> orders{};
    for (int seat = 0; seat < rules_->seats(); ++seat) {
      if (is_to_act(seat))
        orders[seat] = {lists_[seat].data(), static_cast<std::int32_t>(lists_[seat].size())};
    }
    to_act_ = table_->apply_orders(state_.data(), orders.data());
  } else {
    to_act_ = table_->apply(state_.data(), moves.data());
  }
  ++turns_;
  check_turn(moves);
  return moves;
}

Moves Position::apply_chance(std::int32_t outcome) {
  Moves effects;
  to_act_ = table_->apply_chance(state_.data(), outcome, effects.data());
  ++turns_;
  check_turn(effects);
  return effects;
}

void Position::check_pair(MovePair effects) const { check_turn(Moves(effects)); }

void Position::check_turn(const Moves& effects) const {
  check_actors();
  if (turns_ >= max_turns_ && to_act_ != ARENA_GAME_OVER)
    throw_broken_promise("it went on past max_turns");
  for (int seat = 0; seat < rules_->seats(); ++seat) {
    if (effects[seat] < ARENA_NO_MOVE || effects[seat] >= rules_->shape().move_count) {
      throw_broken_promise("a move that took effect is not below move_count");
    }
  }
}

void Position::check_actors() const {
  const auto seated = plugin::first_seats(rules_->seats()) & ~removed_;
  if (to_act_ == ARENA_CHANCE ? rules_->shape().chance_count == 0 : (to_act_ & ~seated) != 0) {
    throw_broken_promise("it named a seat to act that does not exist, or was removed");
  }
}

std::string Position::description(arena_seats viewers) const {
  const auto& shape = rules_->shape();
  if (viewers != ARENA_EVERYONE) {
    const auto& person = rules_->game().person();
    if (viewers != ARENA_SPECTATORS && person.describe_for != nullptr) {
      return text_from(
          shape, std::bind_front(person.describe_for, state_.data(), std::countr_zero(viewers)));
    }
    if (viewers != ARENA_SPECTATORS || person.describe_for_spectators == nullptr) return "";
    return text_from(shape, std::bind_front(person.describe_for_spectators, state_.data()));
  }
  if (table_->describe != nullptr) {
    return text_from(shape, std::bind_front(table_->describe, state_.data()));
  }
  std::string text;
  for (int square = 0; square < shape.grid_rows * shape.grid_columns; ++square) {
    if (square > 0) text += square % shape.grid_columns == 0 ? '\n' : ' ';
    const auto written = text_of(cell(square));
    text += written.empty() ? "." : written;
  }
  return text;
}

std::vector<arena_figure> Position::figures(arena_seats viewers) const {
  if (table_->draw == nullptr) return {};
  thread_local std::vector<arena_figure> room(ARENA_MAX_FIGURES);
  const auto count = table_->draw(state_.data(), viewers, room.data());
  if (const auto error = plugin::picture_error(room, count, rules_->seats()))
    throw_broken_promise(*error);
  std::vector drawn(room.begin(), room.begin() + count);
  // A game may leave fields alone. They must not keep what was drawn for another viewer.
  std::fill_n(room.begin(), count, arena_figure());
  return drawn;
}

std::optional<bool> Position::is_frame() const {
  if (table_->is_frame == nullptr) return std::nullopt;
  return table_->is_frame(state_.data()) != 0;
}

bool Position::reveals_to(int seat) const {
  return table_->revealed_to != nullptr && has_seat(table_->revealed_to(state_.data()), seat);
}

arena_cell Position::cell(int square) const {
  const int columns = rules_->shape().grid_columns;
  arena_cell cell{sizeof cell, ARENA_NO_SEAT, 0, {}};
  table_->cell(state_.data(), square / columns, square % columns, &cell);
  cell.text[sizeof cell.text - 1] = 0;
  if (cell.seat < 0 || cell.seat >= rules_->seats()) cell.seat = ARENA_NO_SEAT;
  return cell;
}

BySeat<Score> Position::scores() const {
  BySeat<Score> scores(rules_->seats());
  table_->scores(state_.data(), scores.data());
  return scores;
}

BySeat<Score> Position::forfeit_scores(arena_seats offenders) const {
  BySeat<Score> scores(rules_->seats());
  table_->forfeit(state_.data(), offenders, scores.data());
  return scores;
}

void Position::throw_broken_promise(std::string_view promise) const {
  throw MachineError(fmt::format(
      "the game {} is at fault: {}. No bot is to blame. See <arena/game.h>, and mend the game.",
      rules_->game().name(), promise));
}

std::string seat_symbol(int seat) { return {"XOYZVWUT"[seat]}; }

std::string text_of(const arena_cell& cell) {
  if (cell.text[0] != 0) return cell.text;
  if (cell.seat != ARENA_NO_SEAT) return seat_symbol(cell.seat);
  return cell.value != 0 ? std::to_string(cell.value) : "";
}

std::int32_t Chance::draw(const Position& position) {
  if (const auto deal = position.deal_number(); deal != deal_) {
    deal_ = deal;
    stream_ = std::bit_cast<arena_random>(
        Hasher("deal within a game", std::bit_cast<Hash>(first_)).number(deal.value()).finish());
  }
  return position.draw_chance(stream_);
}

}  // namespace arena::sim
