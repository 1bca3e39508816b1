#include "support/desk.hpp"

namespace arena::test {
namespace {

using Layers = Desk;

TEST_F(Layers, TheBuildRefusesAnIncludeFromAHigherFolder) {
  const auto status_with = [&](const std::string& include) {
    write("middle/file.cpp", "#include " + include + "\n");
    return run({{"cmake", "-DROOT=" + at(".").string(), "-DLAYERS=low;middle;high", "-P",
                 source_dir / "cmake/check_layers.cmake"}})
        .status;
  };
  for (const char* allowed : {"\"low/a.hpp\"", "\"middle/a.hpp\"", "<sys/types.h>"}) {
    EXPECT_EQ(status_with(allowed), 0) << allowed;
  }
  for (const char* refused : {"\"high/a.hpp\"", "<high/a.hpp>", "\"../high/a.hpp\""}) {
    EXPECT_NE(status_with(refused), 0) << refused;
  }
}

TEST_F(Layers, TheHostKnowsNoGameByNameOutsideItsHelp) {
  const auto games = column(json("list")["games"], "name").get<Words>();
  for (const auto& game : games) {
    const auto found = run({{"grep", "-rnE", "^[^/]*\\b" + game + "\\b",
                             "--exclude=command_line.cpp", source_dir / "arena"}});
    EXPECT_EQ(found.status, 1) << found.out << found.err;
  }
  EXPECT_GE(games.size(), 5);
}

}  // namespace
}  // namespace arena::test
