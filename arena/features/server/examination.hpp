#pragma once

#include "features/server/context.hpp"
#include "features/server/ledger.hpp"

namespace arena::server {

// Finds the bot among the files as `arena intake` would, and checks it as `arena check` would.
// `bench` is a folder to work in, which is removed. Throws what is not the bot's fault.
Judgement examine(const Files& files, const ServerContext& context,
                  const std::filesystem::path& bench);

}  // namespace arena::server
