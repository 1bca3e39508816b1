// For this folder alone.
#pragma once

#include <nlohmann/json.hpp>

#include "features/server/http.hpp"

namespace arena::server {

using Json = nlohmann::ordered_json;

// All ASCII, so that no name can drive a terminal that shows it.
inline std::string compact(const Json& json) {
  return json.dump(-1, ' ', true, Json::error_handler_t::replace);
}

inline Response json_response(Bytes text) { return {200, "application/json", std::move(text)}; }

inline Response json_response(const Json& json, int status = 200) {
  return {status, "application/json", shared(compact(json) + "\n")};
}

}  // namespace arena::server
