#include "engine/plugin/assignment.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/quantity.hpp"
#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "engine/plugin/verdict.hpp"

namespace arena::plugin {
namespace {

constexpr std::size_t max_value_size = 64 * kibibyte;
constexpr double max_exact_integer = 0x1p53;

// A `-` that starts a number or its exponent is a sign: "5--3-1e-2" is 5, -3 and 0.01.
std::vector<std::string> list_items(std::string_view text, bool numeric) {
  if (trimmed(text).empty()) return {};
  std::vector<std::string> items(1);
  for (const char letter : text) {
    const auto item = trimmed(items.back());
    const bool sign = numeric && (item.empty() || item.back() == 'e' || item.back() == 'E');
    if (letter == '-' && !sign) {
      items.emplace_back();
    } else {
      items.back() += letter;
    }
  }
  return items;
}

double read_boolean(std::string_view text) {
  const auto word = lower_case(trimmed(text));
  if (word == "true" || word == "yes" || word == "on" || word == "1") return 1;
  if (word == "false" || word == "no" || word == "off" || word == "0") return 0;
  throw InputError(fmt::format("{} is neither true nor false. Use one of those.", in_quotes(text)));
}

double read_move(std::string_view text, const std::vector<std::string>& names) {
  const auto word = lower_case(trimmed(text));
  const auto named =
      std::ranges::find_if(names, [&](const auto& name) { return lower_case(name) == word; });
  if (named != names.end()) return static_cast<double>(named - names.begin());
  if (!parse_number(text)) throw InputError(unknown_word("move", trimmed(text), names));
  return static_cast<double>(parse_count(text, 0, std::ssize(names) - 1));
}

double read_number(std::string_view text, const Parameter& parameter) {
  if (parameter.item_type() == ARENA_INTEGER) {
    // Unlike std::clamp, fmin and fmax also replace a NaN, which a plugin could declare.
    const auto bound = [&](double declared, double fallback) {
      const double exact = std::fmax(std::fmin(declared, max_exact_integer), -max_exact_integer);
      return static_cast<std::int64_t>(parameter.has_range() ? exact : fallback);
    };
    return static_cast<double>(parse_count(text, bound(parameter.minimum, -max_exact_integer),
                                           bound(parameter.maximum, max_exact_integer)));
  }
  const auto number = parse_number(text);
  if (!number) {
    throw InputError(fmt::format("{} is not a number. Write one as 2 or 0.25.", in_quotes(text)));
  }
  if (parameter.has_range() && (*number < parameter.minimum || *number > parameter.maximum)) {
    out_of_range(text, number_text(parameter.minimum), number_text(parameter.maximum));
  }
  return *number;
}

Value read_value(const Parameter& parameter, const std::string& text,
                 const std::vector<std::string>& move_names) {
  if (text.size() > max_value_size) {
    throw InputError(
        fmt::format("the value is over the limit of {}. Shorten it.", size_text(max_value_size)));
  }
  const auto type = parameter.item_type();
  if (type == ARENA_TEXT) return {parameter.name, normalised(text), {}};
  std::vector<double> numbers;
  std::vector<std::string> spellings;
  for (const auto& item :
       parameter.is_list() ? list_items(text, type != ARENA_MOVE) : std::vector{text}) {
    if (type == ARENA_BOOLEAN) {
      numbers.push_back(read_boolean(item));
      spellings.emplace_back(numbers.back() != 0 ? "true" : "false");
    } else if (type == ARENA_MOVE) {
      numbers.push_back(read_move(item, move_names));
      spellings.push_back(move_names.at(static_cast<std::size_t>(numbers.back())));
    } else {
      numbers.push_back(read_number(item, parameter));
      spellings.push_back(number_text(numbers.back()));
    }
  }
  return {parameter.name, joined(spellings, "-"), numbers};
}

}  // namespace

Assignment parse_assignment(std::string_view text, const std::string& origin) {
  const auto equals = text.find('=');
  if (equals == std::string_view::npos) {
    throw InputError(
        origin, fmt::format("{} sets nothing. Write key=value, and join a list's items with -.",
                            in_quotes(text)));
  }
  return {std::string(trimmed(text.substr(0, equals))),
          std::string(trimmed(text.substr(equals + 1))), origin};
}

std::vector<Assignment> assignments_of(const Settings& settings) {
  std::vector<Assignment> assignments;
  for (const auto& value : settings) assignments.push_back({value.name, value.text, ""});
  return assignments;
}

Settings assign(const std::vector<Parameter>& parameters,
                const std::vector<Assignment>& assignments,
                const std::vector<std::string>& move_names) {
  std::vector<std::string> names;
  names.reserve(parameters.size());
  for (const auto& parameter : parameters) names.push_back(parameter.name);

  Settings settings(parameters.size());
  for (const auto& assignment : assignments) {
    const std::size_t index = std::ranges::find(names, assignment.key) - names.begin();
    if (index == names.size()) {
      throw InputError(assignment.origin, assignment.if_unknown.empty()
                                              ? unknown_word("parameter", assignment.key, names)
                                              : assignment.if_unknown);
    }
    settings[index] = at_origin(assignment.origin + ": " + printable(assignment.key), [&] {
      return read_value(parameters[index], assignment.value, move_names);
    });
  }
  for (std::size_t index = 0; index < parameters.size(); ++index) {
    if (!settings[index].name.empty()) continue;
    try {
      settings[index] = read_value(parameters[index], parameters[index].fallback, move_names);
    } catch (const InputError& error) {
      throw Refusal(Verdict::incompatible,
                    fmt::format("The default of its parameter {} is wrong: {}",
                                in_quotes(names[index]), error.what()));
    }
  }
  return settings;
}

}  // namespace arena::plugin
