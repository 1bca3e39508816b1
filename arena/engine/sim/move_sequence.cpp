#include "engine/sim/move_sequence.hpp"

#include <bit>

#include "engine/sim/move_log.hpp"

namespace arena::sim {

static_assert(std::endian::native == std::endian::little);

MoveSequence::MoveSequence(const plugin::Rules& rules, std::string log)
    : lists_{std::move(log)},
      is_log_(true),
      move_bits_(bits_for(rules.shape().move_count)),
      chance_bits_(bits_for(rules.shape().chance_count)) {}

void MoveSequence::add(int seat, Move move) {
  lists_[seat].append(reinterpret_cast<const char*>(&move), sizeof move);
}

bool MoveSequence::Reader::has_bits(int seat, int bits) const {
  const int list = list_of(seat);
  return bits_read_[list] + bits <= 8 * sequence_.lists_[list].size();
}

std::optional<Move> MoveSequence::Reader::take(int seat) {
  if (!has_next(seat)) return std::nullopt;
  const int list = list_of(seat);
  const int bits = sequence_.move_bits_;
  const auto first_bit = std::exchange(bits_read_[list], bits_read_[list] + bits);
  std::uint64_t word = 0;
  sequence_.lists_[list].copy(reinterpret_cast<char*>(&word), sizeof word, first_bit / 8);
  const auto move = static_cast<Move>((word >> first_bit % 8) & ((std::uint64_t{1} << bits) - 1));
  ++taken_[seat];
  choices_.set(seat, move);
  return move;
}

void MoveSequence::Reader::skip_chance() {
  if (has_bits(0, sequence_.chance_bits_)) bits_read_[0] += sequence_.chance_bits_;
}

}  // namespace arena::sim
