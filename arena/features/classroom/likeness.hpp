// Finds entries that are alike. That is a hint for the teacher, and never changes a mark.
#pragma once

#include "engine/store/results.hpp"
#include "features/classroom/similar_play.hpp"
#include "views/json.hpp"

namespace arena::classroom {

struct NameGroup {
  std::string kind;
  std::vector<std::string> names;
  std::optional<Agreement> agreement{};  // of a pair with similar play
};

// The kinds of similarity. These names appear in --json, so they must not change.
constexpr const char* unchanged_starter = "starter";
constexpr const char* same_code = "same-code";
constexpr const char* same_play = "same-play";
constexpr const char* similar_play = "similar-play";

// Groups the entries of `setup` by similarity. Entries that play the same moves form a group only
// if their code is not all the same, and a pair with similar play only if it is in no such group.
// If the bots cannot be run here, it adds a warning and leaves those pairs out.
std::vector<NameGroup> similar_entries(const store::Results& results, const store::Setup& setup,
                                       const plugin::Rules& rules, const runner::Machine& machine,
                                       const runner::Progress& progress,
                                       std::vector<std::string>& warnings);

// Returns indented lines, or "" if there are no groups.
std::string likeness_text(std::span<const NameGroup> groups);
views::Json group_json(const NameGroup& group);

}  // namespace arena::classroom
