// A team's side: sends a bot to a server, and waits for the verdict.
#pragma once

#include "features/server/roll.hpp"
#include "features/server/url.hpp"
#include "views/json.hpp"
#include "views/table.hpp"

namespace arena::server {

struct Receipt {
  std::string team;
  std::int64_t number = 0;
  std::string verdict;
  std::string detail;
  std::string compiler_warnings;
  std::optional<std::int64_t> in_play;  // the number of the upload that is
  bool after_freeze = false;
  int failed_checks = 0;
};

struct Addressee {
  Url server;
  std::string token;
};

// `server` may be a team's link, which holds the token too. Throws InputError.
Addressee addressee_of(const std::string& server, const std::string& token);

// `bot` is a source, a library, an archive or a folder. `received` is told the upload's number once
// it is safe with the server. Throws InputError if that refuses, and MachineError if it fails.
Receipt submit(const std::filesystem::path& bot, const Addressee& addressee,
               const std::function<void(std::int64_t)>& received);

std::string receipt_text(const Receipt& receipt, const views::Palette& palette);
views::Json receipt_json(const Receipt& receipt);

}  // namespace arena::server
