#include "features/server/contest_state.hpp"

#include "base/unicode.hpp"

namespace arena::server {

std::string name_key(std::string_view name) {
  auto seen = folded(name);  // folding also removes invisible characters
  std::erase(seen, ' ');
  return seen;
}

const Team* ContestState::team_named(std::string_view name) const {
  const auto wanted = name_key(name);
  for (const auto& [id, team] : teams) {
    if (name_key(team->name) == wanted) return team.get();
  }
  return nullptr;
}

bool ContestState::is_late(const Upload& upload) const {
  return deadline ? upload.received > *deadline : freeze && upload.id > freeze->last_upload;
}

std::optional<Hash> ContestState::secret_of(Identity identity) const {
  for (const auto& [digest, owner] : secrets) {
    if (owner.role == identity.role && owner.team == identity.team) return digest;
  }
  return std::nullopt;
}

}  // namespace arena::server
