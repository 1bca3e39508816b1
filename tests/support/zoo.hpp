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
  // A Python bot has none, and plays as its file or folder.
  std::string library() const {
    if (source.parent_path().parent_path().filename() == "python") return source;
    return build_dir / "zoo" / source.parent_path().filename() / (name() + ".so");
  }
};

inline std::ostream& operator<<(std::ostream& stream, const Animal& animal) {
  return stream << animal.name();
}

// `kind` is "bad", "honest" or "seeded", or one of those after "python/".
std::vector<Animal> animals(const std::string& kind);

inline std::string bad_bot(const std::string& name) { return Animal{"bad/" + name}.library(); }

}  // namespace arena::test
