#include <fmt/core.h>

#include "bench/bench.hpp"
#include "support/process.hpp"

namespace arena::bench {

// From nothing to a checked bot, and what the jail and the cache make of a compiler's time.
void time_sources() {
  const auto cache = scratch / "cache";
  setenv("XDG_CACHE_HOME", cache.c_str(), 1);
  const std::pair<std::string, std::string> languages[] = {
      {"c", "cc -std=gnu17 -O2 -g1 -shared -fPIC -I arena-kit bot.c"},
      {"cpp", "c++ -std=gnu++20 -O2 -g1 -shared -fPIC -I arena-kit bot.cpp"},
      {"rust", "rustc --edition 2021 --crate-type cdylib -C opt-level=2 -C debuginfo=1 bot.rs"}};
  for (const auto& [name, line] : languages) {
    const std::string folder = name + "/";
    const test::Command by_hand{{"sh", "-c", line + " -o ../by_hand.so"}, scratch / folder};
    const std::vector<std::string> build = {"build", folder};
    std::vector<double> start, bare, jailed, cached;
    for (int repeat = 0; repeat < 7; ++repeat) {
      for (const auto& old : {cache, scratch / folder}) std::filesystem::remove_all(old);
      start.push_back(cost_of({"new", folder, "--lang", name}, "Wrote").seconds +
                      cost_of({"check", folder, "--game", "rps"}, ": ok").seconds);
      bare.push_back(seconds_for([&] {
        const auto built = test::run(by_hand);
        if (built.status != 0) throw std::runtime_error(built.err);
      }));
      std::filesystem::remove_all(cache);
      jailed.push_back(cost_of(build, ": ok").seconds);
      cached.push_back(cost_of(build, ": ok").seconds);
    }
    fmt::print(
        "  {:<4} new and check {:.2f} s; by hand {:.2f} s; build {:.2f}x that, cached {:.3f}x\n",
        name, median(start), median(bare), median(jailed) / median(bare),
        median(cached) / median(bare));
  }
}

}  // namespace arena::bench
