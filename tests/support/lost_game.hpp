#pragma once

#include "support/desk.hpp"

namespace arena::test {

class LostGame : public Desk {
 protected:
  std::string exported(const std::string& operands) const {
    const auto finished = arena(words_of("export " + operands));
    EXPECT_EQ(finished.status, 0) << finished.err;
    return finished.out;
  }

  // Plays `match` into a new m.db, and exports `choice` from it as lost.txt.
  std::string record_match(const std::string& match, const std::string& choice) const {
    fs::remove(at("m.db"));
    json("match --out m.db --games 2 --seed 1 " + match);
    auto text = exported("m.db record " + choice);
    write("lost.txt", text);
    return text;
  }
};

}  // namespace arena::test
