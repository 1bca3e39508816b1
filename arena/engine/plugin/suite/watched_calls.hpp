#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/plugin/suite/promise.hpp"
#include "engine/plugin/suite/suite_state.hpp"

namespace arena::suite {

// Thrown to end the suite.
struct BrokenPromise {
  Promise promise;
  std::string message;  // a sentence
};

// `message` is called only if the promise is broken, because messages are slow to build.
template <class Message>
void require(bool kept, Promise promise, Message message) {
  if (!kept) throw BrokenPromise{promise, message()};
}

// Zeroed memory for a game to write to, aligned to 16. Guard bytes on both sides reveal an overrun.
class Buffer {
 public:
  // `noun` is its name in messages.
  Buffer(const char* noun, std::size_t size);

  template <class Item = void>
  Item* data() {
    return static_cast<Item*>(static_cast<void*>(&storage_[guard_size]));
  }
  template <class Item>
  std::span<const Item> items() const {
    return {reinterpret_cast<const Item*>(&storage_[guard_size]), bytes().size() / sizeof(Item)};
  }
  std::string_view bytes() const {
    return {&storage_[guard_size], storage_.size() - 2 * guard_size};
  }

  void require_intact_guards(const char* call) const;

 private:
  static constexpr std::size_t guard_size = 256;

  const char* noun_;
  std::vector<char> storage_;
};

// Makes the calls into a game, and throws BrokenPromise if one writes where it must not.
class WatchedCalls {
 public:
  // `variables` are the game's globals.
  WatchedCalls(SuiteState& suite_state, std::vector<std::span<char>> variables,
               std::function<void()> before_call);

  // `buffers` is all the memory that the function is given.
  void call(const char* name, std::initializer_list<const Buffer*> buffers,
            const std::function<void()>& function);
  // For a function that must leave the state as it is.
  void read(const char* name, Buffer& state, const Buffer& answer,
            const std::function<void()>& function);

 private:
  bool have_variables_changed();

  SuiteState& suite_state_;
  std::vector<std::span<char>> variables_;
  std::function<void()> before_call_;
  std::vector<std::string> last_values_;
  std::int64_t bytes_left_to_compare_ = std::int64_t{1} << 30;
  int changes_ = 0;
};

}  // namespace arena::suite
