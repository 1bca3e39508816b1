// The bots of tests/zoo, and what their files say of them.
#pragma once

#include <ostream>

#include "support/desk.hpp"

namespace arena::test {

struct Animal {
  fs::path source;
  std::string verdict{};
  Words says{};
  bool has_misdeed = false;
  bool is_timed = false;

  std::string name() const { return source.stem(); }
  std::string library() const {
    return build_dir / "zoo" / source.parent_path().filename() / (name() + ".so");
  }
};

inline std::ostream& operator<<(std::ostream& stream, const Animal& animal) {
  return stream << animal.name();
}

// `kind` is "bad", "honest" or "seeded".
std::vector<Animal> animals(const std::string& kind);

inline std::string bad_bot(const std::string& name) { return Animal{"bad/" + name}.library(); }

}  // namespace arena::test
