#include "engine/sim/move_sequence.hpp"

#include <bit>

#include "engine/sim/move_log.hpp"

namespace arena::sim {

static_assert(std::endian::native == std::endian::little);

MoveSequence::MoveSequence(const plugin::Rules& rules, std::string log)
    : lists_{std::move(log)},
      has_orders_(rules.has(ARENA_ORDERS)),
      is_log_(true),
      move_bits_(answer_bits(rules.shape())),
      order_bits_(bits_for(rules.shape().move_count)),
      chance_bits_(bits_for(rules.shape().chance_count)) {}

void MoveSequence::add(int seat, const Choice& choice) {
  ++counts_[seat];
  lists_[seat].append(reinterpret_cast<const char*>(&choice.move), sizeof(Move));
  for (const Move& order : choice.orders)
    lists_[seat].append(reinterpret_cast<const char*>(&order), sizeof order);
}

bool MoveSequence::Reader::has_bits(int seat, int bits) const {
  const int list = list_of(seat);
  return bits_read_[list] + bits <= 8 * sequence_.lists_[list].size();
}

Move MoveSequence::Reader::take_number(int seat, int bits) {
  const int list = list_of(seat);
  const auto first_bit = std::exchange(bits_read_[list], bits_read_[list] + bits);
  std::uint64_t word = 0;
  sequence_.lists_[list].copy(reinterpret_cast<char*>(&word), sizeof word, first_bit / 8);
  return static_cast<Move>((word >> first_bit % 8) & ((std::uint64_t{1} << bits) - 1));
}

std::optional<Choice> MoveSequence::Reader::take(int seat) {
  if (!has_next(seat)) return std::nullopt;
  Choice choice{take_number(seat, sequence_.move_bits_)};
  while (has_orders() && std::ssize(choice.orders) < choice.move) {
    if (!has_bits(seat, sequence_.order_bits_)) return std::nullopt;
    choice.orders.push_back(take_number(seat, sequence_.order_bits_));
  }
  ++taken_[seat];
  choices_[seat] = has_orders() ? 0 : choice.move;
  return choice;
}

void MoveSequence::Reader::skip_chance() {
  if (has_bits(0, sequence_.chance_bits_)) bits_read_[0] += sequence_.chance_bits_;
}

}  // namespace arena::sim
