// The first step of intake, which changes no file: finds out who handed in what.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "common/archives/versions.hpp"
#include "engine/contest/schedule.hpp"
#include "features/classroom/file_names.hpp"
#include "features/classroom/id_column.hpp"
#include "features/classroom/intake.hpp"
#include "features/classroom/owners.hpp"
#include "features/classroom/register.hpp"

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

// In a plain archive, all names that contain the same `known` ID belong to one student. Throws
// InputError if there are too many students.
std::vector<Submitter> submitters_of(const Layout& layout, const IdIndex& known) {
  std::vector<Submitter> submitters;
  std::map<std::string, std::string> ids;  // by label
  std::map<std::pair<std::string, std::string>, std::size_t> indexes;
  for (std::size_t index = 0; index < layout.files.size(); ++index) {
    const auto& file = layout.files[index];
    if (!file) continue;
    const auto [by_label, is_new_label] = ids.emplace(file->label, file->id);
    auto& id = by_label->second;
    if (is_new_label && id.empty() && file->people.empty()) {
      if (const auto found = known.find({file->label}); found.size() == 1) id = *found.begin();
    }
    const auto [position, is_new] =
        indexes.emplace(std::pair(id, id.empty() ? file->label : ""), submitters.size());
    if (is_new) submitters.push_back({{{file->label, id, "", file->people}}});
    auto& submitter = submitters[position->second];
    submitter.late |= file->late;
    auto& file_id = submitter.uploaders[0].file_id;
    if (file_id.empty() || archives::is_earlier_upload(file_id, file->file_id))
      file_id = file->file_id.substr(0, 20);
    submitter.file_indexes.push_back(index);
    if (std::ssize(submitters) > contest::max_entrants) {
      throw InputError(
          fmt::format("the archive has more than the limit of {}. Check that it is the right one.",
                      counted(contest::max_entrants, "student")));
    }
  }
  return submitters;
}

// Merges the submitters that have the same owners. If several members of a team have uploaded, each
// member's files get their own folder, so that one member's file is not taken for a later version
// of another's.
void merge_teams(std::vector<Submitter>& submitters, Layout& layout,
                 const OwnerFinder& owner_finder) {
  std::vector<Submitter> merged;
  std::map<std::set<std::string>, std::size_t> indexes;
  for (auto& submitter : submitters) {
    const auto owners = owner_finder.of(submitter.uploaders).ids;
    const auto [position, is_new] = indexes.emplace(owners, merged.size());
    if (is_new || owners.empty()) {
      merged.push_back(std::move(submitter));
      continue;
    }
    auto& team = merged[position->second];
    team.uploaders.push_back(submitter.uploaders[0]);
    team.late |= submitter.late;
    team.file_indexes.insert(team.file_indexes.end(), submitter.file_indexes.begin(),
                             submitter.file_indexes.end());
  }
  for (const auto& [owners, position] : indexes) {
    auto& team = merged[position];
    std::ranges::sort(team.file_indexes);
    std::ranges::sort(team.uploaders, {}, &Uploader::label);
    if (team.uploaders.size() == 1 || owners.size() == 1) continue;
    for (const auto index : team.file_indexes) {
      auto& file = layout.files[index].value();
      file.inner_path = file_name_for(file.label) + "/" + file.inner_path;
    }
  }
  submitters = std::move(merged);
}

// Returns the folders that are Git repositories, if most students have one. A few may have handed
// in a .git with their files, and there the files count.
std::set<std::string> repositories_in(const ArchiveScan& scan) {
  std::set<std::string> uploads;
  std::set<std::string> repositories;
  for (const auto& file : scan.layout.files) {
    if (!file) continue;
    uploads.insert(file->upload_path);
    if (file->inner_path == ".git/HEAD") repositories.insert(file->upload_path);
  }
  if (scan.layout.system != CourseSystem::plain || 2 * repositories.size() <= uploads.size())
    repositories.clear();
  return repositories;
}

// Several repositories of one student or team are read as files, which shows the teacher both.
void set_repositories(ArchiveScan& scan, const std::set<std::string>& repositories) {
  for (auto& submitter : scan.submitters) {
    std::set<std::string> uploads;
    for (const auto index : submitter.file_indexes)
      uploads.insert(scan.layout.files[index].value().upload_path);
    if (uploads.size() == 1 && repositories.contains(*uploads.begin()))
      submitter.repository = *uploads.begin();
  }
}

void match_roster(ArchiveScan& scan, Sheet sheet, const Register& records,
                  const RosterOptions& options, LayoutHints hints) {
  auto id_queries = records.id_queries();
  for (const auto& submitter : scan.submitters)
    std::ranges::move(submitter.uploaders[0].id_queries(), std::back_inserter(id_queries));
  const auto system = scan.layout.system;
  const auto combined_system = std::max(system, records.system);
  auto& roster = scan.roster.emplace(
      parse_roster(std::move(sheet), combined_system, id_queries, options.id_column));
  load_groups(roster, options.groups, records.groups);
  if (system == CourseSystem::canvas) {
    const NameMatcher by_names(roster, system, {});
    hints.score_reading = [&](const Uploader& reading) { return by_names.score_reading(reading); };
    scan.layout = layout_of(scan.members, hints);
    scan.submitters = submitters_of(scan.layout, {});
  }
  scan.uploaders = records.uploaders();
  for (const auto& submitter : scan.submitters) scan.uploaders.push_back(submitter.uploaders[0]);
  merge_teams(scan.submitters, scan.layout, OwnerFinder(roster, combined_system, scan.uploaders));
}

}  // namespace

ArchiveScan scan_archive(const fs::path& archive, const fs::path& folder,
                         const RosterOptions& options, bool has_deadline,
                         const fs::path& unpacker) {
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
  scan.layout = scan.gradescope ? *scan.gradescope : layout_of(scan.members, hints);
  if (scan.layout.system == CourseSystem::canvas && holds_teams_by_ids(scan.layout, on_roster)) {
    hints.score_reading = [](const Uploader&) { return -1; };
    scan.layout = layout_of(scan.members, hints);
  }
  auto repositories = repositories_in(scan);
  if (!repositories.empty() && has_deadline && is_folder(archive)) {
    scan.layout.system = CourseSystem::github;
  } else if (!std::exchange(repositories, {}).empty()) {
    scan.warnings.emplace_back(
        "these are Git repositories, and their files are taken as they are now.\nTo take each "
        "one's last commit before the deadline, name their folder and give --deadline.");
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
  if (sheet) match_roster(scan, std::move(*sheet), records, options, hints);
  set_repositories(scan, repositories);
  return scan;
}

}  // namespace arena::classroom
