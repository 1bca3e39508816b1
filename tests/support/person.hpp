#pragma once

#include <algorithm>

#include "support/desk.hpp"

namespace arena::test {

// Somebody who runs `arena play`. In `entries`, each | is a press of Enter.
class PersonAtDesk : public Desk {
 protected:
  Finished piped(const std::string& line, std::string entries) const {
    std::ranges::replace(entries, '|', '\n');
    auto playing = command(words_of("play " + line));
    playing.input = entries;
    return run(playing);
  }

  Json played(const std::string& line, const std::string& entries) const {
    const auto finished = piped(line + " --json", entries);
    EXPECT_EQ(finished.status, 0) << finished.err;
    return Json::parse(finished.out);
  }

  Command at_terminal(const std::string& line) const {
    auto playing = command(words_of("play " + line));
    playing.on_terminal = true;
    return playing;
  }
};

inline Json move_counts(const Json& result, int side = 0) {
  return column(result["bots"][side]["moves"], "count");
}

inline std::string repeated(const std::string& text, int times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

}  // namespace arena::test
