// What `search` has learnt about positions, so that one reached by two ways is searched once.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "explorer.hpp"

namespace lookahead {

// Two positions with one key are taken as the same. With 64 bits that is too rare to matter.
inline std::uint64_t key_of(const Position& at) {
  const auto mixed = [](std::uint64_t bits) {
    constexpr std::uint64_t odd = 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 32) * odd;
    return (bits ^ bits >> 29) * odd;
  };
  std::uint64_t key = mixed(static_cast<std::uint64_t>(at.waiting));
  for (std::size_t offset = 0; offset < at.state.size(); offset += sizeof key) {
    std::uint64_t word = 0;
    if (const std::size_t rest = at.state.size() - offset; rest >= sizeof word) {
      std::memcpy(&word, &at.state[offset], sizeof word);
    } else {
      std::memcpy(&word, &at.state[offset], rest);
    }
    key = mixed(key ^ word);
  }
  return key ^ key >> 32;
}

class Transpositions {
 public:
  // The depth of what holds however far one looks.
  static constexpr std::int16_t proven = INT16_MAX;

  struct Entry {
    std::uint64_t key = 0;
    double at_least = -won;
    double at_most = won;
    Move best = no_move;
    std::int16_t depth = 0;  // 0 in an empty entry
    std::uint16_t age = 0;

    bool is_proven() const { return depth == proven; }
  };

  // The table is kept from move to move, but old entries are the first to make room.
  void begin_move(std::int64_t work_budget) {
    const auto wanted = std::clamp(work_budget, fewest_entries, most_entries);
    entries_.resize(std::bit_ceil(static_cast<std::size_t>(wanted)));
    ++age_;
  }

  // An empty entry if the position is not known.
  Entry find(std::uint64_t key) {
    for (Entry& entry : bucket(key)) {
      if (entry.key != key) continue;
      entry.age = age_;
      return entry;
    }
    return {};
  }

  void store(Entry news) {
    Entry& entry = place_for(news.key);
    if (entry.key == news.key) {
      if (entry.depth > news.depth) return;
      if (news.best == no_move) news.best = entry.best;
      if (entry.is_proven()) {
        news.at_least = std::max(news.at_least, entry.at_least);
        news.at_most = std::min(news.at_most, entry.at_most);
      }
    }
    entry = news;
    entry.age = age_;
  }

 private:
  static constexpr std::int64_t fewest_entries = 1 << 10;
  static constexpr std::int64_t most_entries = 1 << 19;  // 16 MiB
  static constexpr std::size_t bucket_size = 4;

  std::span<Entry> bucket(std::uint64_t key) {
    return std::span(entries_).subspan(key * bucket_size & (entries_.size() - 1), bucket_size);
  }

  Entry& place_for(std::uint64_t key) {
    return *std::ranges::min_element(bucket(key), {}, [&](const Entry& entry) {
      if (entry.key == key) return -1;
      return entry.depth + (entry.age == age_ ? proven : 0);
    });
  }

  std::vector<Entry> entries_;
  std::uint16_t age_ = 0;
};

}  // namespace lookahead
