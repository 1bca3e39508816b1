#pragma once

#include "features/server/context.hpp"
#include "features/server/server_database.hpp"

namespace arena::server {

// Finds the bot among the files as `arena intake` would, and checks it as `arena check` would.
// `work_folder` is created and then removed. Throws if the check fails and the bot is not to blame.
CheckResult check_upload(const Files& files, const ServerContext& context,
                         const std::filesystem::path& work_folder);

}  // namespace arena::server
