// Builds the compiler's command lines for an entry. docs/reference/compiling.md lists these flags.
#pragma once

#include <filesystem>

#include "engine/jail/compile/job.hpp"
#include "engine/jail/compile/sources.hpp"

namespace arena::compile {

// `folder` is the temporary folder for the job. Throws NoCompiler.
Job job_for(const Sources& sources, const Options& options, const std::filesystem::path& sdk,
            const std::filesystem::path& folder);

}  // namespace arena::compile
