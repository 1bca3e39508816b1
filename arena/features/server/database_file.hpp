// The format of server.db, and the functions that read it.
#pragma once

#include "engine/store/database.hpp"
#include "features/server/contest_state.hpp"

namespace arena::server {

// Creates the folder and an empty file if they are missing, readable only by their owner. Locks the
// file against other servers while the database is open. Throws InputError if the file is not a
// server's database.
store::Database open_database_file(const std::filesystem::path& path);

// Creates the tables that the database lacks, and makes every commit wait for the disk.
void prepare_database(store::Database& database);

Team read_team(const store::Database& database, TeamId id);
// Reads all of the state except the teams.
void read_contest_state(const store::Database& database, ContestState& state);
// Returns the team's newest upload up to `last` that passed under the current terms, or 0.
UploadId last_good_upload(const store::Database& database, TeamId team, UploadId last);
std::optional<Upload> read_upload(const store::Database& database, TeamId team,
                                  std::int64_t number);

}  // namespace arena::server
