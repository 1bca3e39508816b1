#include "engine/sim/move_log.hpp"

#include <bit>

namespace arena::sim {
namespace {

// Part of the digest's definition: the hash is chained over pieces of this size.
constexpr std::size_t piece = 1024;

}  // namespace

int bits_for(std::int32_t count) {
  return count < 2 ? 0 : static_cast<int>(std::bit_width(static_cast<std::uint32_t>(count - 1)));
}

void MoveLog::spill(std::size_t byte_count) {
  static_assert(std::endian::native == std::endian::little);
  bytes_.append(reinterpret_cast<const char*>(&word_), byte_count);
  if (bytes_.size() - hashed_ == piece) hash_rest();
}

void MoveLog::hash_rest() {
  hash_ = Hasher("moves").hash(hash_).text(std::string_view(bytes_).substr(hashed_)).finish();
  if (!keep_) bytes_.clear();
  hashed_ = bytes_.size();
}

MoveLog::Closed MoveLog::close() {
  spill((filled_ + 7) / 8);
  hash_rest();
  return {hash_, std::move(bytes_)};
}

std::int32_t MoveLogReader::take(int bits) {
  for (; filled_ < bits; filled_ += 8) {
    if (bytes_.empty()) return -1;
    word_ |= std::uint64_t{static_cast<unsigned char>(bytes_.front())} << filled_;
    bytes_.remove_prefix(1);
  }
  const auto value = static_cast<std::int32_t>(word_ & ((std::uint64_t{1} << bits) - 1));
  word_ >>= bits;
  filled_ -= bits;
  return value;
}

}  // namespace arena::sim
