#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/plugin/suite/logbook.hpp"
#include "engine/plugin/suite/promise.hpp"

namespace arena::suite {

// Ends the suite.
struct Breach {
  Promise promise;
  std::string deed;  // a sentence
};

// `deed` is called only for a breach, because sentences are slow to build.
template <class Deed>
void require(bool kept, Promise promise, Deed deed) {
  if (!kept) throw Breach{promise, deed()};
}

// Zeroed memory for a game to write to, aligned to 16, between two fences.
class Room {
 public:
  // `noun` is what a finding calls it.
  Room(const char* noun, std::size_t size);

  template <class Item = void>
  Item* data() {
    return static_cast<Item*>(static_cast<void*>(&fenced_[fence]));
  }
  template <class Item>
  std::span<const Item> items() const {
    return {reinterpret_cast<const Item*>(&fenced_[fence]), bytes().size() / sizeof(Item)};
  }
  std::string_view bytes() const { return {&fenced_[fence], fenced_.size() - 2 * fence}; }

  void require_fences(const char* call) const;

 private:
  static constexpr std::size_t fence = 256;

  const char* noun_;
  std::vector<char> fenced_;
};

// Makes the calls into a game, and throws Breach if one writes where it must not.
class WatchedCalls {
 public:
  // `variables` are the game's globals.
  WatchedCalls(Logbook& logbook, std::vector<std::span<char>> variables,
               std::function<void()> before_call);

  // `rooms` are all that it is given.
  void call(const char* name, std::initializer_list<const Room*> rooms,
            const std::function<void()>& function);
  // For a function that must leave the state as it is.
  void read(const char* name, Room& state, const Room& answer,
            const std::function<void()>& function);

 private:
  bool have_variables_changed();

  Logbook& logbook_;
  std::vector<std::span<char>> variables_;
  std::function<void()> before_call_;
  std::vector<std::string> last_values_;
  std::int64_t bytes_left_to_compare_ = std::int64_t{1} << 30;
  int changes_ = 0;
};

}  // namespace arena::suite
