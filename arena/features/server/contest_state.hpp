// A snapshot of server.db as plain values, without the uploaded files.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/hash.hpp"
#include "features/server/timestamp.hpp"

namespace arena::server {

using TeamId = std::int64_t;
using UploadId = std::int64_t;  // from 1, in the order of arrival

// The verdict of an upload that the server kept failing to check, and that the organiser skipped.
constexpr const char* not_checked = "not-checked";

struct Upload {
  UploadId id = 0;
  std::int64_t number = 0;  // counts its team's uploads, from 1
  Timestamp received = 0;
  std::string label{};    // the names of its files
  std::string verdict{};  // empty until it has been checked
  std::string detail{};
  std::string compiler_warnings{};
  std::optional<Hash> content{};  // the bot's hash, if it passed
  bool has_record = false;        // whether there is a record of a test game that it failed
  bool is_outdated = false;       // its verdict is from other rules, limits or flags
  bool passed_before = false;     // it has no good verdict now, but had one before those changed
};

struct Team {
  TeamId id = 0;
  std::string name;
  bool removed = false;
  std::vector<Upload> latest{};     // the newest first
  std::optional<Upload> in_play{};  // the newest that passed
  std::vector<UploadId> waiting{};  // the oldest first
  std::uint64_t stored_bytes = 0;
  // These two are of the latest run of the finals.
  std::optional<Upload> entry{};    // the upload that enters it, as far as that is known
  std::optional<Upload> awaited{};  // the newest upload without a verdict that could replace that
  std::vector<std::string> practice{};  // the summaries of its practice games as JSON, newest first
};

// The database stores these as numbers, so their order must not change. A joiner has the join code.
enum class Role { organiser, joiner, team };

struct Identity {
  Role role = Role::joiner;
  TeamId team = 0;
};

// One run of the finals. Runs of the same frozen entries have the same time and last upload.
struct Freeze {
  std::int64_t number = 0;
  Timestamp time = 0;
  UploadId last_upload = 0;
  std::int64_t revealed = 0;  // how many rounds are visible
  std::string seed{};         // empty until it is drawn
};

struct ContestState {
  std::map<TeamId, std::shared_ptr<const Team>> teams;
  std::map<Hash, Identity> secrets;   // by the secrets' hashes
  std::optional<Timestamp> deadline;  // a freeze clears it
  std::optional<Freeze> freeze;       // the latest run of the finals
  bool projects_finals = false;
  bool allows_play = true;  // visitors may play house bots

  // If there are earlier finals, this stays true until the organiser freezes again or drops the
  // deadline.
  bool deadline_has_passed() const { return deadline && *deadline < now(); }
  // Returns true if the upload came after the deadline, or, without a deadline, after the latest
  // freeze.
  bool is_late(const Upload& upload) const;
  // Compares names by their name_key. Returns null if there is no such team.
  const Team* team_named(std::string_view name) const;
  // Returns the hash of the join code, or of a team's token.
  std::optional<Hash> secret_of(Identity identity) const;
};

// Returns the same key for names that differ only in letter case, spaces and invisible characters.
std::string name_key(std::string_view name);

}  // namespace arena::server
