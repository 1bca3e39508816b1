// The three ways in which an author's own project reaches the SDK.
#include "packaging/installation.hpp"
#include "support/pages.hpp"

namespace arena::test {
namespace {

class AuthorsProject : public Installation {
 protected:
  AuthorsProject() {
    install("first");
    fs::rename(at("first"), at(prefix));
    write_paper_bot("project/paper.c");
    fs::create_directory(at("entries"));
  }

  void write_project(const std::string& languages, const std::string& body) const {
    write("project/CMakeLists.txt",
          "cmake_minimum_required(VERSION 3.18)\nproject(mine " + languages + ")\n" + body);
  }

  static Words documented(const std::string& language) {
    return fenced_blocks(contents_of(source_dir / "docs/reference/sdk.md"), language);
  }

  // Returns the build's commands.
  std::string build_project(const std::string& settings) const {
    auto commands =
        output_of("cmake -S project -B b -G Ninja " + settings + " >&2; cmake --build b --verbose");
    output_of("cp b/*.so entries");
    return commands;
  }

  const std::string prefix = "the arena, moved";
  const std::string installed = shell_word(prefix + "/bin/arena");
  const std::string found_there = "-DCMAKE_PREFIX_PATH=" + shell_word(at(prefix).string());
  const std::string without_cpp = " -DCMAKE_CXX_COMPILER=false";
};

TEST_F(AuthorsProject, FindPackageWorksInC) {
  write("project/CMakeLists.txt", documented("cmake").at(0));
  build_project(found_there + without_cpp);
  expect_contest(installed, {"paper"});
}

TEST_F(AuthorsProject, FindPackageGivesCppItsStandardAndTheGamesSources) {
  write("project/paper.cpp", R"(#include <arena/bot.hpp>
                                static_assert(__cplusplus >= 202002L);
                                struct Paper { arena::Move choose(arena::Turn&) { return 1; } };
                                ARENA_BOT_CLASS(Paper, "rps"))");
  write_project("CXX", R"(find_package(arena REQUIRED)
                          find_package(arena REQUIRED)
                          arena_add_plugin(paper paper.cpp)
                          file(COPY "${ARENA_GAMES_DIR}/nim.cpp" DESTINATION .))");
  build_project(found_there);
  expect_contest(installed, {"paper"});
  EXPECT_EQ(output_of("nm -D --defined-only -j b/paper.so"), "arena_bot_entry\n");
  EXPECT_EQ(contents_of(at("b/nim.cpp")), contents_of(source_dir / "plugins/games/nim.cpp"));
}

TEST_F(AuthorsProject, FindPackageRefusesAVersionThatIsNotThere) {
  write_project("NONE", "find_package(arena 99 REQUIRED)");
  EXPECT_THAT(output_of("! cmake -S project -B b " + found_there + " 2>&1"),
              HasSubstr("requested version \"99\""));
}

TEST_F(AuthorsProject, PkgConfigWorksInAMakefile) {
  write("Makefile",
        "entries/paper.so: project/paper.c\n"
        "\tcc -shared -fPIC $(shell pkg-config --cflags --libs arena) $< -o $@\n"
        "\tcp $(shell pkg-config --variable=gamesdir arena)/nim.cpp .\n");
  output_of("PKG_CONFIG_LIBDIR=$PWD/" + shell_word(prefix) + "/share/pkgconfig make");
  expect_contest(installed, {"paper"});
  EXPECT_EQ(contents_of(at("nim.cpp")), contents_of(source_dir / "plugins/games/nim.cpp"));
}

TEST_F(AuthorsProject, FetchContentBringsTheSdkAndNothingElse) {
  auto fetch = documented("cmake").at(1);
  const std::string placeholder = "<url>";
  fetch.replace(fetch.find(placeholder), placeholder.size(), git_url());
  write_project("C", fetch + R"(arena_add_plugin(paper paper.c)
                                file(COPY "${ARENA_GAMES_DIR}/nim.cpp" DESTINATION .))");
  // No library, header or package can be found.
  const auto commands = build_project(
      "-DCMAKE_FIND_ROOT_PATH=$PWD/entries "
      "-DCMAKE_FIND_ROOT_PATH_MODE_{PACKAGE,LIBRARY,INCLUDE}=ONLY" +
      without_cpp);
  expect_contest(installed, {"paper"});
  EXPECT_THAT(commands,
              AllOf(HasSubstr("[2/2]"), Not(HasSubstr("-Wall")), Not(HasSubstr("-std="))));
  EXPECT_TRUE(fs::exists(at("b/nim.cpp")));
  output_of("cmake --install b --prefix theirs");
  EXPECT_FALSE(fs::exists(at("theirs")));
}

}  // namespace
}  // namespace arena::test
