#include "engine/sim/move_log.hpp"

#include <bit>

namespace arena::sim {
namespace {

// The hash is chained over chunks of this size, so another size would change every digest.
constexpr std::size_t chunk_size = 1024;

}  // namespace

void MoveLog::flush(std::size_t byte_count) {
  static_assert(std::endian::native == std::endian::little);
  bytes_.append(reinterpret_cast<const char*>(&word_), byte_count);
  if (bytes_.size() - hashed_ == chunk_size) hash_new_bytes();
}

void MoveLog::hash_new_bytes() {
  hash_ = Hasher("moves").hash(hash_).text(std::string_view(bytes_).substr(hashed_)).finish();
  if (!keep_) bytes_.clear();
  hashed_ = bytes_.size();
}

MoveLog::Closed MoveLog::close() {
  flush((filled_ + 7) / 8);
  hash_new_bytes();
  return {hash_, std::move(bytes_)};
}

}  // namespace arena::sim
