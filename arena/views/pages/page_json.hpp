#pragma once

#include <cmath>

#include "views/json.hpp"

namespace arena::views {

constexpr std::string_view base64_letters =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

// Rounds a number for a page's data. A whole number is written as "3" and not "3.0", to save space.
inline Json page_number(double value) {
  const double rounded = rounded_for_output(value);
  const bool is_whole = std::abs(rounded) < 1e16 && rounded == std::trunc(rounded);
  return is_whole ? Json(static_cast<std::int64_t>(rounded)) : Json(rounded);
}

// Returns the number of bytes that a value takes in a page.
inline std::size_t size_in_page(const Json& json) {
  return json_text(json, JsonStyle::in_page).size();
}

}  // namespace arena::views
