#pragma once

#include "support/class_desk.hpp"

namespace arena::test {

// Debian's, which `./dev test` installs with NumPy.
inline const std::string debian_python = "/usr/bin/python3";

class PythonDesk : public ClassDesk {
 protected:
  // A bot whose `choose` returns that expression. `before` goes above it.
  static std::string python_playing(const std::string& move, const std::string& before = "") {
    return before + "\ndef choose(turn):\n    return " + move + "\n";
  }

  Finished python(const Words& arguments, const fs::path& folder = ".") const {
    return run({Words{debian_python, "-B"} + arguments, at(folder)});
  }
};

}  // namespace arena::test
