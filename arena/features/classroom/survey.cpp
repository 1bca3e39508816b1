#include "features/classroom/survey.hpp"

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

void refuse_one_within_the_other(const fs::path& archive, const fs::path& folder) {
  if (!is_folder(archive)) return;
  std::error_code unreadable;
  const auto from = (fs::weakly_canonical(fs::absolute(archive), unreadable) / "").string();
  const auto into = (fs::weakly_canonical(fs::absolute(folder), unreadable) / "").string();
  if (!into.starts_with(from) && !from.starts_with(into)) return;
  throw InputError("--into",
                   "the folder of submissions and that of entries lie one within the other. Choose "
                   "a folder beside it.");
}

// Not for the 1 in "Assignment 1".
bool names_one_of(const IdIndex& ids, const std::string& name) {
  return !ids.find({fs::path(name).stem(), true}).empty() ||
         std::ranges::any_of(ids.find({name}), [](const auto& id) { return id.size() > 2; });
}

// A plain team_11_12_13.c looks like a name of Canvas's, but its "file id" is a student's too.
bool holds_teams_by_ids(const Layout& layout, const IdIndex& on_roster) {
  std::map<std::string, std::string> labels;  // by the numbers in them
  return std::ranges::all_of(layout.addresses, [&](const std::optional<Address>& address) {
    if (!address) return true;
    const auto after = address->inner.substr(0, address->inner.find('_'));
    const auto is_member = [&](const std::string& id) {
      return !on_roster.find({id, true}).empty() &&
             labels.emplace(id, address->label).first->second == address->label;
    };
    return address->id != address->file_id && is_member(address->id) &&
           is_member(address->file_id) && (!is_digits(after) || is_member(after));
  });
}

}  // namespace

Survey survey_of(const fs::path& archive, const fs::path& folder, const RosterOptions& options,
                 const fs::path& unpacker) {
  const auto known = read_register(folder);
  refuse_one_within_the_other(archive, folder);
  auto sheet = options.file ? std::optional(read_sheet(*options.file)) : std::nullopt;
  Survey survey{list_archive(archive, unpacker)};
  IdIndex ids;
  std::set<std::string> entries;
  for (const auto& student : known.students) {
    if (!student.id.empty()) ids.add(student.id);
    entries.insert(student.name);
  }
  const auto on_roster = sheet ? possible_ids_in(*sheet, options.id_column) : IdIndex();
  Hints hints{[&](const std::string& name) {
    return entries.contains(name) || names_one_of(ids, name) || names_one_of(on_roster, name);
  }};
  survey.layout = layout_of(survey.listed.members, hints);
  if (survey.layout.system == System::canvas && holds_teams_by_ids(survey.layout, on_roster)) {
    hints.fit_of = [](const Uploader&) { return -1; };
    survey.layout = layout_of(survey.listed.members, hints);
  }
  const auto system = survey.layout.system;
  if (system != System::plain && known.system != System::plain && system != known.system) {
    throw InputError("--into", fmt::format("its entries came from {}, and this archive is from {}, "
                                           "whose IDs are others. Choose another folder.",
                                           name_of(known.system), name_of(system)));
  }
  survey.senders = senders_of(survey.layout, sheet ? IdIndex() : ids);
  if (survey.senders.empty()) {
    throw InputError(printable(archive.string()),
                     "it holds no submission. Check that it is the right one.");
  }
  if (!sheet) return survey;
  auto claims = known.claims();
  for (const auto& sender : survey.senders) claims.push_back(sender.uploaders[0].claim());
  const auto system_of_all = std::max(system, known.system);
  auto& roster =
      survey.roster.emplace(roster_of(std::move(*sheet), system_of_all, claims, options.id_column));
  settle_groups(roster, options.groups, known.groups);
  if (system == System::canvas) {
    const Ownership by_names(roster, system, {});
    hints.fit_of = [&](const Uploader& reading) { return by_names.fit_of(reading); };
    survey.layout = layout_of(survey.listed.members, hints);
    survey.senders = senders_of(survey.layout, {});
  }
  survey.uploaders = known.uploaders();
  for (const auto& sender : survey.senders) survey.uploaders.push_back(sender.uploaders[0]);
  join_senders(survey.senders, survey.layout, Ownership(roster, system_of_all, survey.uploaders));
  return survey;
}

}  // namespace arena::classroom
