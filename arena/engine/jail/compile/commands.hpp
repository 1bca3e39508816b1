// The command lines for an entry. docs/sources.md states these flags.
#pragma once

#include <filesystem>

#include "engine/jail/compile/job.hpp"
#include "engine/jail/compile/sources.hpp"

namespace arena::compile {

// `folder` is the job's own. Throws NoCompiler.
Job job_for(const Sources& sources, const Terms& terms, const std::filesystem::path& sdk,
            const std::filesystem::path& folder);

}  // namespace arena::compile
