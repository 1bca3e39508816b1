// Reads and writes the JSON that this feature stores: the register and the inputs of a contest.
#pragma once

#include <string>

#include "views/json.hpp"

namespace arena::classroom {

// Unlike views::Json, this type sorts its keys, as the stored files have them.
using Json = nlohmann::json;

// Drops whatever is nested deeper than in our own files, because the library recurses and could
// overflow the stack.
inline Json parse_shallow(const std::string& text) {
  return Json::parse(text, [](int depth, Json::parse_event_t, Json&) { return depth <= 8; });
}

inline std::string stored_text(const Json& json) {
  return views::json_text(views::Json(json), views::JsonStyle::stored);
}

}  // namespace arena::classroom
