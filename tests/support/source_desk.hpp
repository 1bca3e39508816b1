#pragma once

#include "support/desk.hpp"

namespace arena::test {

// For bots that are handed in as source.
class SourceDesk : public Desk {
 protected:
  // C and C++ alike. `before` starts at line 1.
  static std::string source_playing(const std::string& move, const std::string& before = "") {
    return before +
           "\n#include <arena/bot.h>\n"
           "static arena_move choose(void *self, arena_turn *turn) {\n"
           "  (void)self; (void)turn;\n  return " +
           move + ";\n}\nARENA_BOT(.games = \"rps\", .choose = choose)\n";
  }

  // The gesture that a bot opens with, or else what the arena says of it.
  std::string gesture_of(const std::string& bot, const Words& flags = {}) const {
    const auto played = arena(words_of("match --json --game rps:rounds=1 --games 1") + flags +
                              Words{"--", bot, "fixed"});
    if (played.status != 0) return played.out + played.err;
    const auto moves = Json::parse(played.out)["bots"][0]["moves"];
    return (*std::ranges::max_element(moves, {},
                                      [](const Json& move) { return move["count"]; }))["name"];
  }

  // The arena's supervisor of compilers, its child, and so on. It is empty while none runs.
  static std::vector<pid_t> compiling_processes(const Process& host) {
    std::vector<pid_t> line;
    for (auto below = children_of(host.pid()); !below.empty(); below = children_of(below[0])) {
      line.push_back(below[0]);
    }
    std::error_code gone;
    if (line.empty() ||
        fs::read_symlink("/proc/" + std::to_string(line[0]) + "/exe", gone).filename() !=
            "arena-compile")
      return {};
    return line;
  }

  // With variables such as "CC=clang".
  Finished arena_with(const Words& variables, const std::string& line) const {
    return run({Words{"env"} + variables + command(words_of(line)).words, at("."), false, system_});
  }
};

}  // namespace arena::test
