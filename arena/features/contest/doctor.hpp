#pragma once

#include <string>
#include <vector>

#include "engine/admission/catalogue.hpp"

namespace arena::contests {

struct LayerFinding {
  std::string name;
  bool ok = false;
  std::string detail;  // what was tried; or what is missing, and how to get it
};

struct Diagnosis {
  std::vector<LayerFinding> layers;
  bool ready = true;  // all that a contest needs is there
};

// Tries each layer of the jail on this machine, with a bot that misbehaves on request.
Diagnosis diagnose(const admission::Catalogue& catalogue, bool allow_no_landlock);

}  // namespace arena::contests
