// What the rest of the program knows about a feature. main.cpp lists the features.
#pragma once

#include <filesystem>
#include <string>

namespace arena::admission {
class Catalogue;
}

namespace arena::runner {
struct Configuration;
struct Plan;
}  // namespace arena::runner

namespace arena::cli {

class CommandLine;

// What `arena run` is about to play.
struct PlannedRun {
  const runner::Plan& plan;
  const runner::Configuration* configuration;  // null if there is none
  const admission::Catalogue& catalogue;
  std::filesystem::path results_folder;
};

struct Feature {
  void (*add_commands)(CommandLine& line);
  const char* examples = "";    // lines for `arena --help`
  const char* table = nullptr;  // the name of its table in arena.toml

  // An attachment is a feature's own text in a results file. A file has room for one, so only one
  // feature may set these. move_attachment corrects its paths for a file in another folder.
  std::string (*make_attachment)(const PlannedRun& run) = nullptr;
  std::string (*move_attachment)(const std::string& attachment, const std::filesystem::path& from,
                                 const std::filesystem::path& to) = nullptr;
};

}  // namespace arena::cli
