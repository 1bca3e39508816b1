#pragma once

#include "serve/grounds.hpp"
#include "serve/ledger.hpp"

namespace arena::serve {

// Finds the bot among the files as `arena intake` would, and checks it as `arena check` would.
// `bench` is a folder to work in, which is removed. Throws what is not the bot's fault.
Judgement examine(const starter::Files& files, const Grounds& grounds,
                  const std::filesystem::path& bench);

}  // namespace arena::serve
