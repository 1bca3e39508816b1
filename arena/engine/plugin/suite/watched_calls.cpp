#include "engine/plugin/suite/watched_calls.hpp"

#include <cstring>

namespace arena::suite {
namespace {

constexpr char guard_byte = '\xA5';

// A few changes to global variables are allowed, because a game may fill a table on first use.
constexpr int max_changes = 20;

}  // namespace

Buffer::Buffer(const char* noun, std::size_t size) : noun_(noun), storage_(size + 2 * guard_size) {
  std::memset(storage_.data(), guard_byte, guard_size);
  std::memset(&storage_[guard_size + size], guard_byte, guard_size);
}

void Buffer::require_intact_guards(const char* call) const {
  static const std::string whole(guard_size, guard_byte);
  const std::string_view all(storage_.data(), storage_.size());
  if (all.starts_with(whole) && all.ends_with(whole)) return;
  const char* side = all.starts_with(whole) ? "past the end" : "before the start";
  throw BrokenPromise{Promise::room, std::string(call) + " wrote " + side + " of " + noun_ + "."};
}

WatchedCalls::WatchedCalls(SuiteState& suite_state, std::vector<std::span<char>> variables,
                           std::function<void()> before_call)
    : suite_state_(suite_state),
      variables_(std::move(variables)),
      before_call_(std::move(before_call)) {
  for (const auto piece : variables_) last_values_.emplace_back(piece.data(), piece.size());
}

bool WatchedCalls::have_variables_changed() {
  bool changed = false;
  for (std::size_t index = 0; index < variables_.size() && bytes_left_to_compare_ > 0; ++index) {
    const std::string_view now(variables_[index].data(), variables_[index].size());
    bytes_left_to_compare_ -= std::ssize(now);
    if (now == last_values_[index]) continue;
    last_values_[index] = now;
    changed = true;
  }
  return changed;
}

void WatchedCalls::call(const char* name, std::initializer_list<const Buffer*> buffers,
                        const std::function<void()>& function) {
  suite_state_.call.set(name);
  before_call_();
  function();
  suite_state_.call.set("");
  for (const Buffer* buffer : buffers) buffer->require_intact_guards(name);
  if (have_variables_changed() && ++changes_ > max_changes) {
    throw BrokenPromise{Promise::globals,
                        std::string(name) + " changed a global or static variable."};
  }
}

void WatchedCalls::read(const char* name, Buffer& state, const Buffer& answer,
                        const std::function<void()>& function) {
  const std::string before(state.bytes());
  call(name, {&state, &answer}, function);
  require(state.bytes() == before, Promise::read_only,
          [&] { return std::string(name) + " changed the state."; });
}

}  // namespace arena::suite
