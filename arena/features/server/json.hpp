// Makes the server's JSON responses.
#pragma once

#include "features/server/http.hpp"
#include "views/json.hpp"

namespace arena::server {

using views::Json;

inline Response json_response(Bytes text) { return {200, "application/json", std::move(text)}; }

inline Response json_response(const Json& json, int status = 200) {
  return {status, "application/json",
          shared(views::json_text(json, views::JsonStyle::compact) + "\n")};
}

}  // namespace arena::server
