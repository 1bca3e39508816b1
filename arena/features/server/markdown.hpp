#pragma once

#include "features/server/http.hpp"

namespace arena::server {

// Returns the Markup of web/site_types.js, from which a page builds its elements without reading
// any HTML. HTML in the text stays text, and a link or an image keeps only its words.
Json markup_of(const std::string& markdown);

}  // namespace arena::server
