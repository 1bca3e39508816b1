// The parameters that plugins declare and the values that they are given, as owned values.
#pragma once

#include <arena/parameters.h>

#include <string>
#include <vector>

namespace arena::plugin {

constexpr int most_parameters = 64;

struct Parameter {
  std::string name;
  std::uint32_t type = 0;
  std::string fallback;
  std::string summary;
  double minimum = 0;
  double maximum = 0;

  bool is_list() const { return (type & ARENA_LIST) != 0; }
  std::uint32_t item_type() const { return type & ~ARENA_LIST; }
  bool has_range() const { return minimum != 0 || maximum != 0; }
};

struct Value {
  std::string name;
  std::string text;
  std::vector<double> numbers;
};

using Settings = std::vector<Value>;

// A plugin's text, which may be NULL, up to a length that no honest one reaches.
std::string copy_text(const char* text);

// Throws Refusal for a declaration that makes no sense.
std::vector<Parameter> copy_parameters(const arena_parameter* declared, int count);

// "rounds=1000,gestures=3": the same for all spellings of the same settings.
std::string settings_text(const Settings& settings);

// Settings in the form that plugins read.
class AbiSettings {
 public:
  explicit AbiSettings(Settings settings);
  AbiSettings(const AbiSettings&) = delete;
  AbiSettings& operator=(const AbiSettings&) = delete;

  const Settings& values() const { return settings_; }
  const arena_settings* get() const { return &table_; }

 private:
  Settings settings_;
  std::vector<arena_value> entries_;
  arena_settings table_{};
};

}  // namespace arena::plugin
