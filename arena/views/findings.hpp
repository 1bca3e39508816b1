// A finding is a name, a verdict such as "ok" or "timeout", and the details of that verdict.
#pragma once

#include "engine/runner/check.hpp"
#include "engine/store/setup.hpp"
#include "views/json.hpp"
#include "views/table.hpp"

namespace arena::views {

constexpr const char* timed_bot_text =
    "It is timed: its moves depend on its clock. Its games can be verified and debugged, but "
    "another run may play them differently.";

using store::finding_of;
// Returns the bot's fault. If it has none, the details say how much of each limit it used.
store::Finding finding_of(const admission::Candidate& candidate, const contest::Limits& limits);

// "name: verdict", with the details indented below it.
std::string finding_text(const store::Finding& finding, const Palette& palette);
// Each finding comes after an empty line, and starts with `label`, such as "Rejected".
std::string findings_text(std::string_view label, const std::vector<store::Finding>& findings,
                          const Palette& palette);
Json finding_json(const store::Finding& finding);

// The finding of each bot that was checked.
std::string check_text(const runner::CheckResult& checked, const Palette& palette);
Json check_json(const runner::CheckResult& checked);

}  // namespace arena::views
