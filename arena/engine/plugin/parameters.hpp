// The host's copies of the parameters that a plugin declares, and of their values.
#pragma once

#include <arena/parameters.h>

#include <cstdint>
#include <string>
#include <vector>

namespace arena::plugin {

constexpr int max_parameters = 64;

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

// Copies at most 4096 bytes of a plugin's text, which may be NULL.
std::string copy_text(const char* text);

// Throws Refusal for an invalid declaration.
std::vector<Parameter> copy_parameters(const arena_parameter* declared, int count);

// Returns a text such as "rounds=1000,gestures=3". It does not depend on how the user typed them.
std::string settings_text(const Settings& settings);

// Settings in the structures of the C ABI.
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
