// The client: sends a bot to a server, and waits for the verdict.
#pragma once

#include "features/server/contest_state.hpp"
#include "features/server/url.hpp"
#include "views/json.hpp"
#include "views/table.hpp"

namespace arena::server {

struct UploadStatus {
  std::string team;
  std::int64_t number = 0;
  std::string verdict;
  std::string detail;
  std::string compiler_warnings;
  std::optional<std::int64_t> in_play;  // the number of the team's upload that is in play
  bool after_freeze = false;
  int failed_checks = 0;
};

struct SubmitTarget {
  Url server;
  std::string token;
};

// `server` may be a team's link, which also holds the token. Throws InputError.
SubmitTarget target_of(const std::string& server, const std::string& token);

// `bot` is a source, a library, an archive or a folder. `received` gets the upload's number once
// the server has stored it. Throws InputError if the server refuses the upload, and MachineError if
// the server fails or cannot be reached.
UploadStatus submit(const std::filesystem::path& bot, const SubmitTarget& target,
                    const std::function<void(std::int64_t)>& received);

std::string status_text(const UploadStatus& upload, const views::Palette& palette);
views::Json status_json(const UploadStatus& upload);

}  // namespace arena::server
