#pragma once

#include "base/words.hpp"
#include "support/desk.hpp"

namespace arena::test {

// A user who reaches the arena only through what they install.
class Installation : public Desk {
 protected:
  // What a script prints. $SOURCE and $BUILD name the checkout and its build.
  std::string output_of(const std::string& script) const {
    const auto finished = run({{"bash", "-euo", "pipefail", "-c", script}, at("."), false, [this] {
                                 setenv("SOURCE", source_dir.c_str(), 1);
                                 setenv("BUILD", build_dir.c_str(), 1);
                                 setenv("HOME", at(".").c_str(), 1);
                               }});
    EXPECT_EQ(finished.status, 0) << script << "\n" << finished.out << finished.err;
    return finished.out;
  }

  // Naming the only component keeps the manifest of the developer's own installation.
  void install(const std::string& prefix) const {
    output_of("cmake --install \"$BUILD\" --component Unspecified --prefix " + shell_word(prefix));
  }

  // Makes the "deb" or the "tarball", and returns the name of its file.
  std::string package(const std::string& kind) const {
    const auto path = output_of("\"$SOURCE/packaging/package.sh\" " + kind + " \"$BUILD\" .");
    return shell_word(fs::path(trimmed(path)).filename().string());
  }

  void unpack_tarball(const std::string& prefix) const {
    fs::create_directory(at(prefix));
    output_of("tar -C " + shell_word(prefix) + " --strip-components=1 -xf " + package("tarball"));
  }

  // The files of the checkout as they are now, in a repository of their own.
  std::string git_url() const {
    output_of(R"(git init -q --bare -b main arena.git
                 export GIT_DIR=$PWD/arena.git GIT_WORK_TREE=$SOURCE
                 git add -A
                 git -c user.name=test -c user.email=test@test.invalid commit -qm All)");
    return "file://" + at("arena.git").string();
  }

  void write_paper_bot(const fs::path& file) const {
    write(file, R"(#include <arena/bot.h>
                   static arena_move choose(void *self, arena_turn *turn) { return 1; }
                   ARENA_BOT(.games = "rps", .choose = choose))");
  }

  // The folder `entries` holds that bot, under each of these names.
  void expect_contest(const std::string& arena, const Words& names) const {
    write("arena.toml", R"([game]
                           name = "rps"
                           rounds = 10
                           [bots]
                           folder = "entries"
                           house = ["fixed:move=rock"]
                           [tournament]
                           games = 2)");
    const auto contest = Json::parse(output_of(arena + " run --json"));
    EXPECT_THAT(contest.at("rejected"), IsEmpty());
    // Paper draws with paper, and beats rock in each round of both games.
    for (const auto& name : names) EXPECT_EQ(named(contest.at("standings"), name)["score"], 20);
  }

  void expect_healthy(const std::string& arena) const {
    const auto layers = Json::parse(output_of(arena + " doctor --json")).at("layers");
    // The last of these needs libraries of its own.
    for (const auto* name : {"workers", "compiler's jail", "source lines"})
      EXPECT_EQ(named(layers, name)["ok"], true) << layers;
  }

  void expect_working(const std::string& prefix) const {
    const auto arena = shell_word(prefix + "/bin/arena");
    write_paper_bot("built.c");
    write_paper_bot("entries/source.c");
    output_of("cc -shared -fPIC built.c -o entries/built.so -I " + shell_word(prefix + "/include"));
    write("entries/script.py", "def choose(turn): return 1");
    expect_contest(arena, {"built", "script", "source"});
    EXPECT_THAT(output_of(arena + " new starter --lang c; " + arena + " check starter/ --game rps"),
                HasSubstr("starter: ok"));
    // This one needs the game's debug information.
    EXPECT_THAT(output_of(arena + " new fields --lang python --game harvest; " + arena +
                          " check fields/ --game harvest:turns=10"),
                HasSubstr("fields: ok"));
    expect_healthy(arena);
    const auto names = [&](const fs::path& folder) {
      return output_of("cd " + shell_word(folder.string()) + "; find . -type f | sort");
    };
    for (const auto* part : {"games", "bots", "sdk"}) {
      EXPECT_EQ(names(at(prefix) / "lib/arena" / part), names(shipped_dir / part));
    }
    EXPECT_THAT(output_of("man -M " + shell_word(prefix + "/share/man") + " arena"),
                HasSubstr("a referee for bot contests"));
  }
};

}  // namespace arena::test
