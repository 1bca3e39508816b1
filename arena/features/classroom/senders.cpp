#include "features/classroom/senders.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/words.hpp"
#include "common/archives/versions.hpp"
#include "engine/contest/schedule.hpp"
#include "features/classroom/file_names.hpp"

namespace arena::classroom {

std::vector<Sender> senders_of(const Layout& layout, const IdIndex& known) {
  std::vector<Sender> senders;
  std::map<std::string, std::string> ids;  // by label
  std::map<std::pair<std::string, std::string>, std::size_t> places;
  for (std::size_t index = 0; index < layout.addresses.size(); ++index) {
    const auto& address = layout.addresses[index];
    if (!address) continue;
    const auto [by_label, is_new_label] = ids.emplace(address->label, address->id);
    auto& id = by_label->second;
    if (is_new_label && id.empty()) {
      if (const auto found = known.find({address->label}); found.size() == 1) id = *found.begin();
    }
    const auto [place, is_new] =
        places.emplace(std::pair(id, id.empty() ? address->label : ""), senders.size());
    if (is_new) senders.push_back({{{address->label, id}}});
    auto& sender = senders[place->second];
    sender.late |= address->late;
    auto& file_id = sender.uploaders[0].file_id;
    if (file_id.empty() || archives::is_earlier_upload(file_id, address->file_id))
      file_id = address->file_id.substr(0, 20);
    sender.members.push_back(index);
    if (std::ssize(senders) > contest::most_entrants) {
      throw InputError(
          fmt::format("the archive has more than the limit of {}. Check that it is the right one.",
                      counted(contest::most_entrants, "student")));
    }
  }
  return senders;
}

void join_senders(std::vector<Sender>& senders, Layout& layout, const Ownership& ownership) {
  std::vector<Sender> joint;
  std::map<std::set<std::string>, std::size_t> places;
  for (auto& sender : senders) {
    const auto owners = ownership.of(sender.uploaders).ids;
    const auto [place, is_new] = places.emplace(owners, joint.size());
    if (is_new || owners.empty()) {
      joint.push_back(std::move(sender));
      continue;
    }
    auto& team = joint[place->second];
    team.uploaders.push_back(sender.uploaders[0]);
    team.late |= sender.late;
    team.members.insert(team.members.end(), sender.members.begin(), sender.members.end());
  }
  for (const auto& [owners, place] : places) {
    auto& team = joint[place];
    std::ranges::sort(team.members);
    std::ranges::sort(team.uploaders, {}, &Uploader::label);
    if (team.uploaders.size() == 1 || owners.size() == 1) continue;
    for (const auto index : team.members) {
      auto& address = layout.addresses[index].value();
      address.inner = file_name_for(address.label) + "/" + address.inner;
    }
  }
  senders = std::move(joint);
}

}  // namespace arena::classroom
