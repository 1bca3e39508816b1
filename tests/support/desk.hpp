#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "support/process.hpp"

namespace arena::test {

namespace fs = std::filesystem;
using Json = nlohmann::json;
using Words = std::vector<std::string>;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

inline const fs::path source_dir = ARENA_SOURCE_DIR;
inline const fs::path build_dir = ARENA_BUILD_DIR;
// `./dev test --all` runs the tests again on builds with sanitizers.
inline const fs::path program = std::getenv("ARENA_PROGRAM") != nullptr
                                    ? std::getenv("ARENA_PROGRAM")
                                    : build_dir / "bin/arena";
inline const fs::path shipped_dir = build_dir / "lib/arena";
inline const fs::path sdk_dir = source_dir / "sdk/include";

std::string contents_of(const fs::path& file);
// Splits at spaces.
Words words_of(const std::string& line);
Words operator+(Words words, const Words& more);
// The item of a JSON list that has this "name".
Json named(const Json& list, const std::string& name);
// One field of each item of a JSON list.
Json column(const Json& list, const std::string& field);

// For what Desk::verdict gives.
inline auto is_verdict(const std::string& verdict, const std::string& words = "") {
  return AllOf(testing::StartsWith(verdict + ":"), HasSubstr(words));
}

// A user's empty folder, with a compiler and the arena.
class Desk : public testing::Test {
 protected:
  Desk();
  ~Desk() override;

  fs::path at(const fs::path& name) const { return folder_ / name; }
  void write(const fs::path& name, const std::string& bytes) const;
  void copy_house_bot(const std::string& bot, const fs::path& name) const;

  // Builds `library` with the documented line, as C or as C++.
  void compile(const fs::path& library, const std::string& source, const Words& flags = {}) const;
  void compile_cpp(const fs::path& library, const std::string& source,
                   const Words& flags = {}) const;
  // A C bot for any game. `choose` is the body of that function, `before` goes above it, and
  // `fields` after `.choose` in ARENA_BOT. FIRST is the lowest legal move.
  void bot(const fs::path& library, const std::string& choose, const std::string& before = "",
           const std::string& fields = "") const;

  // Makes it as if the user had never run any game of their own.
  void forget_games() const { fs::remove_all(at(".cache")); }

  Command command(const Words& arguments) const;
  Finished arena(const Words& arguments) const { return run(command(arguments)); }
  Finished arena(const char* line) const { return arena(words_of(line)); }
  // Adds --json, and expects that status.
  Json json(const Words& arguments, int status = 0) const;
  Json json(const std::string& line, int status = 0) const { return json(words_of(line), status); }
  // "verdict: detail" of the one bot that `arena check` is given. The default is a short rps.
  std::string verdict(const std::string& bot_and_flags,
                      const std::string& game = "rps --set rounds=50") const;
  // The message of a command that must end with status 2 and print no result.
  std::string refusal(const Words& arguments) const;
  std::string refusal(const std::string& line) const { return refusal(words_of(line)); }

  // Runs before each `command`. See other_systems.hpp.
  std::function<void()> system_;

 private:
  void build(const Words& compiler, const fs::path& library, const std::string& source,
             const Words& flags) const;

  fs::path folder_;
};

}  // namespace arena::test
