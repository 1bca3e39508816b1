#pragma once

#include "engine/store/database.hpp"
#include "support/desk.hpp"

namespace arena::test {

// Three entrants, whose usual contest has 12 games of 20 rounds.
class ClassOfThree : public Desk {
 protected:
  ClassOfThree() {
    copy_house_bot("random", "entries/bea.so");
    copy_house_bot("markov", "entries/cem.so");
    copy_house_bot("frequency", "entries/dov.so");
  }

  static std::string line(const std::string& flags) {
    return "run --bots entries --game rps --set rounds=20 --games 4 " + flags;
  }

  void edit(const std::string& file, const std::string& sql) const {
    store::Database(at(file)).execute(sql);
  }
};

}  // namespace arena::test
