#include "features/classroom/archive_scan.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "features/classroom/id_column.hpp"

namespace arena::classroom {
namespace {

namespace fs = std::filesystem;

void refuse_nested_folders(const fs::path& archive, const fs::path& folder) {
  if (!is_folder(archive)) return;
  std::error_code unreadable;
  const auto from = (fs::weakly_canonical(fs::absolute(archive), unreadable) / "").string();
  const auto into = (fs::weakly_canonical(fs::absolute(folder), unreadable) / "").string();
  if (!into.starts_with(from) && !from.starts_with(into)) return;
  throw InputError("--into",
                   "the folder of submissions and that of entries lie one within the other. Choose "
                   "a folder beside it.");
}

// A short ID must be the whole name, so that the 1 in "Assignment 1" does not count.
bool contains_an_id(const IdIndex& ids, const std::string& name) {
  return !ids.find({fs::path(name).stem(), true}).empty() ||
         std::ranges::any_of(ids.find({name}), [](const auto& id) { return id.size() > 2; });
}

// A plain name such as team_11_12_13.c looks like a Canvas name. Returns true if, in every name,
// the supposed file id is a student's ID too.
bool holds_teams_by_ids(const Layout& layout, const IdIndex& on_roster) {
  std::map<std::string, std::string> labels;  // by the numbers in them
  return std::ranges::all_of(layout.files, [&](const std::optional<UploadedFile>& file) {
    if (!file) return true;
    const auto after = file->inner_path.substr(0, file->inner_path.find('_'));
    const auto is_member = [&](const std::string& id) {
      return !on_roster.find({id, true}).empty() &&
             labels.emplace(id, file->label).first->second == file->label;
    };
    return file->id != file->file_id && is_member(file->id) && is_member(file->file_id) &&
           (!is_digits(after) || is_member(after));
  });
}

}  // namespace

ArchiveScan scan_archive(const fs::path& archive, const fs::path& folder,
                         const RosterOptions& options, const fs::path& unpacker) {
  const auto records = read_register(folder);
  refuse_nested_folders(archive, folder);
  auto sheet = options.file ? std::optional(read_sheet(*options.file)) : std::nullopt;
  ArchiveScan scan{list_archive(archive, unpacker)};
  IdIndex ids;
  std::set<std::string> entries;
  for (const auto& submission : records.submissions) {
    if (!submission.id.empty()) ids.add(submission.id);
    entries.insert(submission.name);
  }
  const auto on_roster = sheet ? possible_ids_in(*sheet, options.id_column) : IdIndex();
  LayoutHints hints{[&](const std::string& name) {
    return entries.contains(name) || contains_an_id(ids, name) || contains_an_id(on_roster, name);
  }};
  scan.layout = layout_of(scan.listing.members, hints);
  if (scan.layout.system == CourseSystem::canvas && holds_teams_by_ids(scan.layout, on_roster)) {
    hints.score_reading = [](const Uploader&) { return -1; };
    scan.layout = layout_of(scan.listing.members, hints);
  }
  const auto system = scan.layout.system;
  if (system != CourseSystem::plain && records.system != CourseSystem::plain &&
      system != records.system) {
    throw InputError("--into", fmt::format("its entries came from {}, and this archive is from {}, "
                                           "whose IDs are others. Choose another folder.",
                                           name_of(records.system), name_of(system)));
  }
  scan.submitters = submitters_of(scan.layout, sheet ? IdIndex() : ids);
  if (scan.submitters.empty()) {
    throw InputError(printable(archive.string()),
                     "it holds no submission. Check that it is the right one.");
  }
  if (!sheet) return scan;
  auto id_queries = records.id_queries();
  for (const auto& submitter : scan.submitters)
    id_queries.push_back(submitter.uploaders[0].id_query());
  const auto combined_system = std::max(system, records.system);
  auto& roster = scan.roster.emplace(
      parse_roster(std::move(*sheet), combined_system, id_queries, options.id_column));
  load_groups(roster, options.groups, records.groups);
  if (system == CourseSystem::canvas) {
    const OwnerFinder by_names(roster, system, {});
    hints.score_reading = [&](const Uploader& reading) { return by_names.score_reading(reading); };
    scan.layout = layout_of(scan.listing.members, hints);
    scan.submitters = submitters_of(scan.layout, {});
  }
  scan.uploaders = records.uploaders();
  for (const auto& submitter : scan.submitters) scan.uploaders.push_back(submitter.uploaders[0]);
  merge_teams(scan.submitters, scan.layout, OwnerFinder(roster, combined_system, scan.uploaders));
  return scan;
}

}  // namespace arena::classroom
