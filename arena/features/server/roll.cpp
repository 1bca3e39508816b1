#include "features/server/roll.hpp"

#include <algorithm>

#include "base/unicode.hpp"

namespace arena::server {

std::string likeness_of_name(std::string_view name) {
  auto seen = folded(name);  // which also drops what is invisible
  std::erase(seen, ' ');
  return seen;
}

const Team* Roll::team_named(std::string_view name) const {
  const auto wanted = likeness_of_name(name);
  for (const auto& [id, team] : teams) {
    if (likeness_of_name(team->name) == wanted) return team.get();
  }
  return nullptr;
}

bool Roll::is_late(const Upload& upload) const {
  return deadline ? upload.received > *deadline : freeze && upload.id > freeze->last_upload;
}

bool Roll::has_secret(Role role) const {
  return std::ranges::any_of(secrets,
                             [&](const auto& secret) { return secret.second.role == role; });
}

}  // namespace arena::server
