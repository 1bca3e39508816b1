// The program's definitions of these functions take the place of the C library's, for bots too.
#include "engine/plugin/runtime_state.hpp"

#include <cstring>

namespace arena::plugin {

// Not inline: it is for this that the linker takes the file into a program.
RuntimeState::RuntimeState(const RuntimeState& loaded, unsigned seed)
    : seed_(seed), congruential_(loaded.congruential_), next_token_(loaded.next_token_) {}

RuntimeState& RuntimeState::current() {
  thread_local RuntimeState outside_of_bots;
  return current_ != nullptr ? *current_ : outside_of_bots;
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
Number drawn(int (*draw)(State*, Number*), State* state) {
  Number number{};
  draw(state, &number);
  return number;
}

}  // namespace

extern "C" {

long random() noexcept { return drawn(random_r, additive()); }
void srandom(unsigned seed) noexcept { srandom_r(seed, additive()); }
int rand() noexcept { return drawn(random_r, additive()); }
void srand(unsigned seed) noexcept { srandom_r(seed, additive()); }

double drand48() noexcept { return drawn(drand48_r, congruential()); }
long lrand48() noexcept { return drawn(lrand48_r, congruential()); }
long mrand48() noexcept { return drawn(mrand48_r, congruential()); }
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
