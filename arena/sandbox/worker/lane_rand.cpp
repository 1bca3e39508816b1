// The program's definitions of these functions take the place of the C library's, for bots too.
#include "sandbox/worker/lane_rand.hpp"

namespace arena::sandbox {
namespace {

random_data* current = nullptr;
// For a bot's load-time constructors. C starts rand() with the seed 1.
LaneRand while_loading(1);

}  // namespace

LaneRand::LaneRand(unsigned seed) {
  initstate_r(seed, reinterpret_cast<char*>(table_.data()), sizeof table_, &generator_);
  make_current();
}

void LaneRand::make_current() { current = &generator_; }

}  // namespace arena::sandbox

extern "C" {

long random() noexcept {
  std::int32_t number = 0;
  random_r(arena::sandbox::current, &number);
  return number;
}

void srandom(unsigned seed) noexcept { srandom_r(seed, arena::sandbox::current); }
int rand() noexcept { return static_cast<int>(random()); }
void srand(unsigned seed) noexcept { srandom(seed); }
}
