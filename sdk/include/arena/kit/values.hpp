// Part of <arena/kit/play.hpp>: from "rounds=10,noise=0.1" to the settings that plugins read.
#ifndef ARENA_KIT_VALUES_HPP
#define ARENA_KIT_VALUES_HPP

#include <arena/parameters.hpp>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <vector>

namespace arena::kit::detail {

using Texts = std::vector<std::string>;

inline std::string stripped(const std::string& text) {
  const auto first = text.find_first_not_of(' ');
  if (first == std::string::npos) return "";
  return text.substr(first, text.find_last_not_of(' ') + 1 - first);
}

inline std::string in_lower_case(std::string text) {
  for (char& letter : text) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return text;
}

// With `has_signs`, a separator that starts a number or its exponent is its sign: "5--3-1e-2".
inline Texts items_of(const std::string& text, char separator, bool has_signs = false) {
  if (stripped(text).empty()) return {};
  Texts items(1);
  for (const char letter : text) {
    const auto last = items.back().empty() ? 'e' : items.back().back();
    if (letter == separator && !(has_signs && (last == 'e' || last == 'E'))) {
      items.emplace_back();
    } else {
      items.back() += letter;
    }
  }
  for (auto& item : items) item = stripped(item);
  return items;
}

inline std::string list_of(const Texts& items, const char* separator = ", ") {
  std::string text;
  for (const auto& item : items) text += (&item == items.data() ? "" : separator) + item;
  return text;
}

inline std::string spelling_of(double number) {
  char text[32];
  std::snprintf(text, sizeof text, number == std::floor(number) ? "%.16g" : "%.15g", number);
  return text;
}

// `what` names the value in a message.
inline double number_in(const std::string& text, const std::string& what, bool is_whole,
                        double least, double most) {
  char* end = nullptr;
  const double number = std::strtod(text.c_str(), &end);
  const bool fits = number >= least && number <= most;
  if (text.empty() || *end != 0 || !fits || (is_whole && number != std::floor(number))) {
    throw std::invalid_argument(what + " cannot be \"" + text + "\". Give a " +
                                (is_whole ? "whole " : "") + "number from " + spelling_of(least) +
                                " to " + spelling_of(most) + ".");
  }
  return number;
}

inline constexpr double largest_whole = 0x1p53;

// A value for each of a plugin's parameters: the last one given, or its default.
class Values {
 public:
  Values(const Parameter* parameters, std::int32_t count, const std::string& given,
         const Texts& move_names) {
    Texts names;
    for (std::int32_t index = 0; index < count; ++index) {
      const auto& parameter = parameters[index];
      names.emplace_back(parameter.name);
      owned_.push_back({&parameter, parameter.fallback != nullptr ? parameter.fallback : "", {}});
    }
    for (const auto& assignment : items_of(given, ',')) assign(assignment, names);
    for (auto& value : owned_) {
      if (value.parameter->type != ARENA_TEXT) read(value, move_names);
      values_.push_back({value.parameter->name, value.text.c_str(), value.numbers.data(),
                         static_cast<std::int32_t>(value.numbers.size())});
    }
    settings_ = {sizeof settings_, count, values_.data()};
  }
  Values(const Values&) = delete;
  Values& operator=(const Values&) = delete;

  const arena_settings* get() const { return &settings_; }

 private:
  struct Owned {
    const Parameter* parameter;
    std::string text;
    std::vector<double> numbers;
  };

  void assign(const std::string& assignment, const Texts& names) {
    if (assignment.empty()) return;
    const auto equals = assignment.find('=');
    for (auto& value : owned_) {
      if (equals == std::string::npos) break;
      if (stripped(assignment.substr(0, equals)) != value.parameter->name) continue;
      value.text = stripped(assignment.substr(equals + 1));
      return;
    }
    throw std::invalid_argument(
        "\"" + assignment + "\" sets no parameter. " +
        (names.empty() ? "There are none." : "Write key=value, with one of: " + list_of(names)));
  }

  static void read(Owned& value, const Texts& move_names) {
    const auto& parameter = *value.parameter;
    const auto type = parameter.type & ~ARENA_LIST;
    Texts spellings;
    for (const auto& item : type == parameter.type
                                ? Texts{value.text}
                                : items_of(value.text, '-', type != ARENA_MOVE)) {
      if (type == ARENA_BOOLEAN) {
        value.numbers.push_back(truth_in(item, parameter.name));
        spellings.emplace_back(value.numbers.back() != 0 ? "true" : "false");
      } else if (type == ARENA_MOVE) {
        value.numbers.push_back(move_in(item, parameter.name, move_names));
        spellings.push_back(move_names[static_cast<std::size_t>(value.numbers.back())]);
      } else {
        const bool is_whole = type == ARENA_INTEGER;
        const bool has_range = parameter.minimum != 0 || parameter.maximum != 0;
        const double widest = is_whole ? largest_whole : 1e308;
        value.numbers.push_back(number_in(item, parameter.name, is_whole,
                                          has_range ? parameter.minimum : -widest,
                                          has_range ? parameter.maximum : widest));
        spellings.push_back(spelling_of(value.numbers.back()));
      }
    }
    value.text = list_of(spellings, "-");
  }

  static double truth_in(const std::string& text, const std::string& what) {
    const Texts words = {"false", "true", "no", "yes", "off", "on", "0", "1"};
    for (std::size_t index = 0; index < words.size(); ++index) {
      if (words[index] == in_lower_case(text)) return static_cast<double>(index % 2);
    }
    throw std::invalid_argument(what + " cannot be \"" + text + "\". Give true or false.");
  }

  static double move_in(const std::string& text, const std::string& what, const Texts& names) {
    for (std::size_t move = 0; move < names.size(); ++move) {
      if (in_lower_case(names[move]) == in_lower_case(text)) return static_cast<double>(move);
    }
    return number_in(text, what, true, 0, static_cast<double>(names.size()) - 1);
  }

  std::vector<Owned> owned_;
  std::vector<arena_value> values_;
  arena_settings settings_{};
};

}  // namespace arena::kit::detail

#endif
