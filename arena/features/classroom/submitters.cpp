#include "features/classroom/submitters.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/words.hpp"
#include "common/archives/versions.hpp"
#include "engine/contest/schedule.hpp"
#include "features/classroom/file_names.hpp"

namespace arena::classroom {

std::vector<Submitter> submitters_of(const Layout& layout, const IdIndex& known) {
  std::vector<Submitter> submitters;
  std::map<std::string, std::string> ids;  // by label
  std::map<std::pair<std::string, std::string>, std::size_t> indexes;
  for (std::size_t index = 0; index < layout.files.size(); ++index) {
    const auto& file = layout.files[index];
    if (!file) continue;
    const auto [by_label, is_new_label] = ids.emplace(file->label, file->id);
    auto& id = by_label->second;
    if (is_new_label && id.empty()) {
      if (const auto found = known.find({file->label}); found.size() == 1) id = *found.begin();
    }
    const auto [position, is_new] =
        indexes.emplace(std::pair(id, id.empty() ? file->label : ""), submitters.size());
    if (is_new) submitters.push_back({{{file->label, id}}});
    auto& submitter = submitters[position->second];
    submitter.late |= file->late;
    auto& file_id = submitter.uploaders[0].file_id;
    if (file_id.empty() || archives::is_earlier_upload(file_id, file->file_id))
      file_id = file->file_id.substr(0, 20);
    submitter.file_indexes.push_back(index);
    if (std::ssize(submitters) > contest::most_entrants) {
      throw InputError(
          fmt::format("the archive has more than the limit of {}. Check that it is the right one.",
                      counted(contest::most_entrants, "student")));
    }
  }
  return submitters;
}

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

}  // namespace arena::classroom
