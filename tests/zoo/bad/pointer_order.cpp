// Verdict: nondeterministic
// Says: Likely cause: memory addresses
#include <memory>
#include <set>

#include "zoo.h"

MISDEED {
  const auto rock = std::make_unique<int>(0);
  const auto paper = std::make_unique<int>(1);
  return **std::set<int*>{rock.get(), paper.get()}.begin();
}
