// Registers new teams, whether they join or the organiser adds them. Only the writer thread may
// call these functions.
#pragma once

#include "features/server/route.hpp"

namespace arena::server {

// Adds all the teams or none. Returns the name, token and link of each. Throws HttpError.
Json add_teams(const ApiCall& call, const std::vector<std::string>& typed_names);

// Throws HttpError if the contest has no room for that many more teams.
void require_room(const ApiCall& call, std::int64_t more_teams);

// A link has its token after the #. Browsers never send that part, so no proxy can log it.
Json credentials_json(const Url& url, const std::string& name, const std::string& token);
std::string admin_link(const Url& url, const std::string& token);

}  // namespace arena::server
