#include "support/desk.hpp"

namespace arena::test {
namespace {

class Layers : public Desk {
 protected:
  bool may_include(const std::string& folder, const std::string& header) {
    fs::remove_all(at("root"));
    write("root/" + folder + "/file.cpp", "#include " + header + "\n");
    return run({{"cmake", "-DROOT=" + at("root").string(), "-DLAYERS=low;middle;middle/inner;high",
                 "-P", source_dir / "cmake/check_layers.cmake"}})
               .status == 0;
  }
};

TEST_F(Layers, TheBuildRefusesAnIncludeFromAHigherFolder) {
  for (const char* allowed : {"\"low/a.hpp\"", "\"middle/a.hpp\"", "<sys/types.h>"}) {
    EXPECT_TRUE(may_include("middle", allowed)) << allowed;
  }
  for (const char* refused :
       {"\"high/a.hpp\"", "<high/a.hpp>", "\"../high/a.hpp\"", "\"low/../high/a.hpp\"",
        "\"middle/inner/a.hpp\"", "\"features/one/a.hpp\"", "<feature_headers.hpp>"}) {
    EXPECT_FALSE(may_include("middle", refused)) << refused;
  }
  EXPECT_FALSE(may_include("unlisted", "<vector>"));
}

TEST_F(Layers, TheBuildRefusesAnIncludeOfAnotherFeature) {
  EXPECT_TRUE(may_include("features/one", "\"features/one/a.hpp\""));
  EXPECT_TRUE(may_include("features/one", "\"high/a.hpp\""));
  EXPECT_FALSE(may_include("features/one", "\"features/two/a.hpp\""));
  EXPECT_FALSE(may_include("features/two", "<features/one/a.hpp>"));
}

TEST_F(Layers, SourcesWithTheSamePrivateNamesBuildTogether) {
  const Words definitions = {"int same() { return 1; }",
                             "constexpr int same = 1;",
                             "struct same {};",
                             "enum class same : char { a };",
                             "using same = std::vector<int>;",
                             "constexpr char same[] = \"a\";",
                             "std::function<int(int)> same;",
                             "template <class T>\nconst T& same(const T& a) { return a; }",
                             "[[noreturn]] void same() { throw 1; }",
                             "class same final : public std::exception {};"};
  for (std::size_t index = 0; index < definitions.size(); ++index) {
    write("source" + std::to_string(index) + ".cpp",
          "#include <functional>\nnamespace {\n" + definitions[index] + "\n}  // namespace\n");
  }
  write("unlike.cpp", "namespace {\nint other() { return 2; }\n}  // namespace\n");
  write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.25)\nproject(names CXX)\ninclude(" +
                              (source_dir / "cmake/unity.cmake").string() + R"()
set(ARENA_UNITY ON)
file(GLOB sources *.cpp)
add_library(names ${sources})
arena_join_sources(names all 99 ${sources})
)");
  const auto built = run({{"sh", "-c", "cmake -G Ninja -B build && ninja -C build"}, at(".")});
  EXPECT_EQ(built.status, 0) << built.out << built.err;
  EXPECT_THAT(contents_of(at("build/CMakeFiles/names.dir/Unity/unity_all_0_cxx.cxx")),
              AllOf(HasSubstr("source0.cpp"), HasSubstr("unlike.cpp")));
}

TEST_F(Layers, TheHostKnowsNoGameByNameOutsideItsHelp) {
  const auto games = column(json("list")["games"], "name").get<Words>();
  for (const auto& game : games) {
    const auto found = run({{"grep", "-rnP", "^(?!.*(  arena |default: ))[^/]*\\b" + game + "\\b",
                             source_dir / "arena"}});
    EXPECT_EQ(found.status, 1) << found.out << found.err;
  }
  EXPECT_GE(games.size(), 5);
}

}  // namespace
}  // namespace arena::test
