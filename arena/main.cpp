#include <feature_headers.hpp>  // the build writes it: each feature.hpp under features/

#include "common/cli/program.hpp"

int main(int count, char** words) {
  using namespace arena;
  // In the order of `arena --help`. To delete a feature, delete its folder and its line.
  // clang-format off
  const cli::Feature features[] = {
      contests::feature(),
#ifndef ARENA_ENGINE_ONLY
      starter::feature(),
      play::feature(),
      results::feature(),
      report::feature(),
      debug::feature(),
      classroom::feature(),
      server::feature(),
#endif
  };
  // clang-format on
  return cli::run_program(features, count, words);
}
