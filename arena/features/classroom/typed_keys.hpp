// Reads the keys that a teacher types into a rubric or a decision. Errors are InputErrors.
#pragma once

#include <functional>

#include "engine/plugin/assignment.hpp"
#include "engine/runner/toml_file.hpp"

namespace arena::classroom {

constexpr double max_points = 1'000'000;

// One table of a file, with its values as they were typed.
struct Section {
  std::string origin;
  std::vector<plugin::Assignment> keys{};
};

// Like runner::value_as_text, but it also takes a date.
std::optional<std::string> typed_text(const toml::node& node);

// Calls `read` with each key and its value. An error gets the file, the line and the key.
void read_keys(const Section& section, const std::vector<std::string>& known,
               const std::function<void(const std::string& key, const std::string& text)>& read);

double number_between(std::string_view text, double min, double max);
// Returns 0.6 for "60%", or none if the text has no per cent sign.
std::optional<double> share_in(std::string_view typed);
bool truth_in(std::string_view text);

// A number of points, or a share of the total.
struct Amount {
  double value = 0;
  bool is_share = false;

  static Amount parse(std::string_view text);
  double of(double total) const { return is_share ? value * total : value; }
  // "10% of the total" or "5 points"
  std::string text() const;
};

}  // namespace arena::classroom
