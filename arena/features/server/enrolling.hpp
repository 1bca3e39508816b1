// New teams, whether they join or the organiser adds them. On the thread that writes.
#pragma once

#include "features/server/route.hpp"

namespace arena::server {

// All or none. Gives the name, token and link of each. Throws Denial.
Json add_teams(const Call& call, const std::vector<std::string>& typed_names);

// Throws Denial if the contest cannot take so many more.
void require_room(const Call& call, std::int64_t more_teams);

// A link's secret is in its fragment, which a browser never sends, so no proxy can log it.
Json ticket_of(const Url& url, const std::string& name, const std::string& token);
std::string admin_link(const Url& url, const std::string& token);

}  // namespace arena::server
