// What the ledger holds at one moment, apart from files, as plain values.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/hash.hpp"
#include "features/server/moment.hpp"

namespace arena::server {

using TeamId = std::int64_t;
using UploadId = std::int64_t;  // from 1, in the order of arrival

// The verdict of an upload that the server kept failing to check, and that the organiser skipped.
constexpr const char* not_checked = "not-checked";

struct Upload {
  UploadId id = 0;
  std::int64_t number = 0;  // among its team's, from 1
  Moment received = 0;
  std::string label{};    // the names of its files
  std::string verdict{};  // empty while it waits
  std::string detail{};
  std::string compiler_warnings{};
  std::optional<Hash> content{};  // if it passed
  bool has_record = false;        // of a test game that it failed
};

struct Team {
  TeamId id = 0;
  std::string name;
  bool removed = false;
  std::vector<Upload> latest{};     // the newest first
  std::optional<Upload> in_play{};  // the newest that passed
  std::vector<UploadId> waiting{};  // the oldest first
  std::uint64_t stored_bytes = 0;
};

// They stand in the ledger as numbers.
enum class Role { organiser, joiner, team };

struct Holder {
  Role role = Role::joiner;
  TeamId team = 0;
};

// One run of the finals. Runs of the same frozen entries have the same time and last upload.
struct Freeze {
  std::int64_t number = 0;
  Moment time = 0;
  UploadId last_upload = 0;
  std::int64_t revealed = 0;  // rounds
  std::string seed{};         // once it is drawn
};

struct Roll {
  std::map<TeamId, std::shared_ptr<const Team>> teams;
  std::map<Hash, Holder> secrets;  // by their digests
  std::optional<Moment> deadline;  // until a freeze has met it
  std::optional<Freeze> freeze;    // the latest
  bool projects_finals = false;

  // It stays so while earlier finals stand, until the organiser freezes again or drops it.
  bool deadline_has_passed() const { return deadline && *deadline < now(); }
  // Whether the upload came too late for the next finals, or else for the present ones.
  bool is_late(const Upload& upload) const;
  // Whatever its letter case. Null if there is none.
  const Team* team_named(std::string_view name) const;
  bool has_secret(Role role) const;
};

// The same for names that differ only in letter case, spacing and what cannot be seen.
std::string likeness_of_name(std::string_view name);

}  // namespace arena::server
