// Reads and writes the JSON that this feature stores: the register and the inputs of a contest.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace arena::classroom {

using Json = nlohmann::json;

// Drops whatever is nested deeper than in our own files, because the library recurses and could
// overflow the stack.
inline Json parse_shallow(const std::string& text) {
  return Json::parse(text, [](int depth, Json::parse_event_t, Json&) { return depth <= 5; });
}

inline std::string text_of_json(const Json& json) {
  return json.dump(1, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace arena::classroom
