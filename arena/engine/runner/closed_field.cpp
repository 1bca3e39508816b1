#include "engine/runner/closed_field.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.hpp"
#include "base/words.hpp"
#include "engine/runner/contest_setup.hpp"
#include "engine/store/summary.hpp"

namespace arena::runner {
namespace {

void warn_of_closed_field(const char* consequence, const std::vector<std::string>& names,
                          std::vector<std::string>& warnings) {
  if (names.empty()) return;
  warnings.push_back(
      fmt::format("a Swiss or knockout stage has begun, and its entrants are fixed. {}: {}.\nTo "
                  "start afresh, choose another --out.",
                  consequence, listed(names)));
}

}  // namespace

bool must_keep_field(const store::Results& results, const store::Setup& setup) {
  if (!results.has_setup() || results.setup().game.edition() != setup.game.edition() ||
      !store::is_field_closed(results)) {
    return false;
  }
  if (has_gauntlet(setup.stages) != has_gauntlet(results.setup().stages)) {
    throw results.error(
        "a Swiss or knockout stage has fixed its entrants and house bots, so a "
        "gauntlet cannot be added or removed. Choose another --out.");
  }
  return true;
}

void keep_field(const store::Setup& earlier, std::vector<admission::Candidate>& candidates,
                store::Setup& setup, std::vector<std::string>& warnings) {
  setup.field = earlier.field;
  setup.closed = true;
  std::vector<std::string> changed;
  std::vector<std::string> removed;
  for (auto& entrant : setup.field) {
    const auto now = std::ranges::find_if(
        candidates, [&](const auto& candidate) { return candidate.entry.name == entrant.name; });
    const bool is_present = now != candidates.end();
    const auto* entry_report = earlier.entry_report_of(entrant.name);
    const bool is_same =
        is_present &&
        (now->lacks_compiler()
             ? entry_report != nullptr && entry_report->fingerprint == now->entry.fingerprint
             : !now->fault && entrant_of(*now).key(setup.game) == entrant.key(setup.game));
    entrant.withdrawn = !entrant.house && !is_present;
    if (entrant.withdrawn) removed.push_back(in_quotes(entrant.name));
    if (is_present && !is_same) changed.push_back(in_quotes(entrant.name));
    if (entry_report != nullptr) {
      setup.entry_reports.push_back(*entry_report);
      if (is_same) setup.entry_reports.back().fingerprint = now->entry.fingerprint;
    }
  }
  std::erase_if(candidates, [&](const auto& candidate) {
    return earlier.entrant_named(candidate.entry.name) != nullptr;
  });
  warn_of_closed_field("Playing on, but left out of the standings while they are missing", removed,
                       warnings);
  warn_of_closed_field("Playing as they were then", changed, warnings);
}

void refuse_late_entrants(const store::Setup& earlier,
                          std::vector<admission::Candidate>& candidates,
                          std::vector<std::string>& warnings) {
  std::vector<std::string> late;
  std::vector<std::string> repaired;
  for (const auto& candidate : candidates) {
    if (candidate.fault) continue;
    const auto& name = candidate.entry.name;
    const bool was_rejected = std::ranges::count(earlier.rejected, name, &store::Finding::name) > 0;
    (was_rejected ? repaired : late).push_back(in_quotes(name));
  }
  std::erase_if(candidates, [](const auto& candidate) { return !candidate.fault; });
  warn_of_closed_field("Too late", late, warnings);
  warn_of_closed_field("Mended, and now passing the check, but too late", repaired, warnings);
}

}  // namespace arena::runner
