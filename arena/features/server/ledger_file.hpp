// The file beneath the ledger: its format, and reading it.
#pragma once

#include "base/descriptor.hpp"
#include "engine/store/database.hpp"
#include "features/server/roll.hpp"

namespace arena::server {

// Makes the folder and an empty ledger if need be, for their owner alone, and keeps other servers
// out for as long as the descriptor lives. Throws InputError for any other file of that name.
Descriptor claim_ledger_file(const std::filesystem::path& path);

// Gives an empty one its tables. Each commit is then on the disk before it returns.
void prepare_ledger(store::Database& database);

Team read_team(const store::Database& database, TeamId id);
// All but the teams.
void read_event(const store::Database& database, Roll& roll);
// Of that team's that passed under the present terms, the newest up to `last`. 0 if there is none.
UploadId last_good_upload(const store::Database& database, TeamId team, UploadId last);
std::optional<Upload> read_upload(const store::Database& database, TeamId team,
                                  std::int64_t number);

}  // namespace arena::server
