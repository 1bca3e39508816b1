#pragma once

#include <span>
#include <string>
#include <vector>

#include "common/cli/console.hpp"
#include "common/cli/feature.hpp"
#include "views/json.hpp"

namespace arena::cli {

enum class ExitStatus { done = 0, failed = 1, bad_input = 2, machine_fault = 3 };

// What every command gets besides its own options.
struct Context {
  std::span<const Feature> features;
  std::vector<std::string> words;  // the whole command line, from the program's name on
  Console console{};
  bool json = false;
  bool allow_no_landlock = false;

  // Prints the result in the form that the user asked for.
  template <class Result>
  void print(const Result& result, views::Json (*as_json)(const std::type_identity_t<Result>&),
             std::string (*as_text)(const std::type_identity_t<Result>&, const views::Palette&)) {
    console.write(json ? views::json_text(as_json(result), views::JsonStyle::document)
                       : as_text(result, console.palette()));
  }

  // The names of the features' tables in arena.toml.
  std::vector<std::string> feature_tables() const {
    std::vector<std::string> names;
    for (const auto& feature : features) {
      if (feature.table != nullptr) names.emplace_back(feature.table);
    }
    return names;
  }
};

}  // namespace arena::cli
