#include "features/classroom/freshness.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "engine/admission/entry.hpp"
#include "engine/admission/fingerprint.hpp"
#include "engine/store/summary.hpp"

namespace arena::classroom {
namespace {

using compile::Wanted;

bool is_unchanged(const admission::Entry& entry, const store::EntryReport& report) {
  return report.fingerprint
             ? admission::fingerprint_of(entry.paths(), Wanted::bot) == report.fingerprint
             : admission::likeness_at(entry.paths()) == report.code_hash;
}

// The folder of entries may also hold other folders, such as those of results and feedback.
bool could_be_an_entry(const admission::Entry& entry) {
  return std::ranges::any_of(entry.paths(), [](const auto& path) {
    return !is_folder(path) || admission::could_hold(path, Wanted::bot);
  });
}

bool is_unreadable(const std::filesystem::path& path) {
  const auto is_denied = [](const std::filesystem::path& file) {
    return access(file.c_str(), R_OK) != 0;
  };
  if (is_denied(path)) return true;
  std::error_code error;
  for (std::filesystem::recursive_directory_iterator item(path, error), end; !error && item != end;
       item.increment(error)) {
    if (is_denied(*item)) return true;
  }
  return false;
}

}  // namespace

void require_fresh_games(const store::Results& results, const ContestInputs& inputs) {
  const auto& setup = results.setup();
  std::vector<std::string> changed;
  std::vector<std::string> added;
  std::vector<std::string> removed;
  std::vector<std::filesystem::path> house_bots;
  for (const auto& custom : inputs.custom_plugins) {
    std::error_code gone;
    if (!exists(custom.path, gone)) continue;
    if (custom.fingerprint != CustomPlugin::at(custom.path, custom.is_game).fingerprint)
      changed.push_back(in_quotes(custom.path.string()));
    // A house bot's file may lie in the folder of entries. If it was listed with parameters, the
    // file also played as an ordinary entry.
    const auto* report = setup.entry_report_of(admission::name_of(custom.path));
    if (report == nullptr || !report->fingerprint ||
        hex(*report->fingerprint) != custom.fingerprint)
      house_bots.push_back(custom.path);
  }
  std::set<std::string> known;
  for (const auto& entry : admission::entries_in(inputs.folder, "", house_bots)) {
    known.insert(entry.name);
    if (const auto* report = setup.entry_report_of(entry.name)) {
      if (!is_unchanged(entry, *report)) changed.push_back(in_quotes(entry.name));
    } else if (could_be_an_entry(entry)) {
      added.push_back(in_quotes(entry.name));
    }
  }
  for (const auto& name : setup.withdrawn()) {
    if (!known.insert(name).second) added.push_back(in_quotes(name));
  }
  for (const auto& report : setup.entry_reports) {
    if (!known.contains(report.name)) removed.push_back(in_quotes(report.name));
  }

  std::string differences;
  const auto add_line = [&](const char* label, const std::vector<std::string>& names) {
    if (!names.empty()) differences += fmt::format("{}: {}.\n", label, listed(names));
  };
  add_line("Changed", changed);
  add_line("Added", added);
  add_line("Removed", removed);
  if (differences.empty()) return;
  throw InputError(
      printable(results.path().string()),
      fmt::format("its games are not those of the entries that \"{}\" holds now, so no marks are "
                  "given.\n{}{}",
                  printable(inputs.folder.string()), differences,
                  store::is_field_closed(results)
                      ? "A Swiss or knockout keeps its first entrants. Run the contest again with "
                        "another --out, and grade that file."
                      : "Run the contest again, and then grade. It plays only what is missing."));
}

void forget_withdrawn_entries(store::Setup& setup) {
  std::erase_if(setup.entry_reports, [&](const store::EntryReport& report) {
    const auto* entrant = setup.entrant_named(report.name);
    return entrant != nullptr && entrant->withdrawn;
  });
}

std::set<std::string> unreadable_entries(const std::filesystem::path& folder) {
  std::set<std::string> names;
  for (const auto& entry : admission::entries_in(folder, "", {})) {
    if (std::ranges::any_of(entry.paths(), is_unreadable)) names.insert(entry.name);
  }
  return names;
}

}  // namespace arena::classroom
