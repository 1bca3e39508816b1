#pragma once

#include <gnu/libc-version.h>

#include <cstring>

#include "packaging/installation.hpp"

namespace arena::test {

// A user on a fresh Debian, which debootstrap makes. The test's folder is /desk there.
class FreshDebian : public Installation {
 protected:
  void SetUp() override {
    if (run({{"unshare", "--mount", "true"}}).status != 0) {
      GTEST_SKIP() << "only root, outside a container, can make and enter a fresh Debian";
    }
  }

  // Making a root takes minutes, so they are kept.
  static std::string kept_roots() {
    const char* chosen = std::getenv("ARENA_DEBIAN_ROOTS");
    return shell_word(chosen != nullptr ? chosen : (build_dir / "roots").string());
  }

  // Without packages, that is the one folder of the root.
  std::string layers_of(const std::string& suite, const std::string& packages = "") const {
    const auto layers = output_of(script_ + " make " + kept_roots() + " " + suite + " " + packages);
    if (layers.empty()) throw std::runtime_error("there is no root of " + suite);
    return shell_word(std::string(trimmed(layers)));
  }

  // The start of a command that runs in that root.
  std::string command_in(const std::string& suite, const std::string& packages = "") const {
    return script_ + " run " + layers_of(suite, packages) + " \"$PWD\" ";
  }

  // What this machine builds needs a C library that is at least as new as its own.
  bool is_older_than_this_machine(const std::string& inside) const {
    const auto theirs = words_of(output_of(inside + "getconf GNU_LIBC_VERSION")).at(1);
    return strverscmp(theirs.c_str(), gnu_get_libc_version()) < 0;
  }

 private:
  const std::string script_ = "\"$SOURCE/tests/packaging/debian-root.sh\"";
};

}  // namespace arena::test
