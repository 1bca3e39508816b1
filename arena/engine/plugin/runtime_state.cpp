// This file replaces some functions of the C library, for the program and for its bots.
#include "engine/plugin/runtime_state.hpp"

#include <cstring>

namespace arena::plugin {

// It must not be inline, because calls to it make the linker include this file.
RuntimeState::RuntimeState(const RuntimeState& loaded, const arena_random& stream,
                           const std::int64_t& move)
    : seed_(static_cast<unsigned>(stream.words[0])),
      congruential_(loaded.congruential_),
      next_token_(loaded.next_token_),
      surroundings_(loaded.surroundings_, stream, move) {}

RuntimeState& RuntimeState::current() {
  if (current_ != nullptr) return *current_;
  thread_local ClockSource no_corrections;
  thread_local RuntimeState outside_of_bots{Surroundings(no_corrections)};
  return outside_of_bots;
}

random_data* RuntimeState::additive() {
  if (seed_) {
    initstate_r(*seed_, reinterpret_cast<char*>(table_.data()), sizeof table_, &additive_);
    seed_.reset();
  }
  return &additive_;
}

namespace {

random_data* additive() { return RuntimeState::current().additive(); }
drand48_data* congruential() { return RuntimeState::current().congruential(); }

template <class State, class Number>
Number draw_with(int (*draw)(State*, Number*), State* state) {
  Number number{};
  draw(state, &number);
  return number;
}

}  // namespace

extern "C" {

long random() noexcept { return draw_with(random_r, additive()); }
void srandom(unsigned seed) noexcept { srandom_r(seed, additive()); }
int rand() noexcept { return draw_with(random_r, additive()); }
void srand(unsigned seed) noexcept { srandom_r(seed, additive()); }

double drand48() noexcept { return draw_with(drand48_r, congruential()); }
long lrand48() noexcept { return draw_with(lrand48_r, congruential()); }
long mrand48() noexcept { return draw_with(mrand48_r, congruential()); }
void srand48(long seed) noexcept { srand48_r(seed, congruential()); }
void lcong48(unsigned short values[7]) noexcept { lcong48_r(values, congruential()); }

unsigned short* seed48(unsigned short seed[3]) noexcept {
  seed48_r(seed, congruential());
  return congruential()->__old_x;
}

char* strtok(char* text, const char* separators) noexcept {
  return strtok_r(text, separators, RuntimeState::current().next_token());
}
}

}  // namespace arena::plugin
