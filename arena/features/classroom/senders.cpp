#include "features/classroom/senders.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "common/archives/versions.hpp"
#include "engine/contest/schedule.hpp"
#include "features/classroom/intake.hpp"
#include "features/classroom/limits.hpp"

namespace arena::classroom {
namespace {

template <class Visit>
void for_each_member(const ClassArchive& listed, Visit visit) {
  const auto guarded = [&](auto read) {
    try {
      return read();
    } catch (const InputError& error) {
      throw InputError(printable(listed.path.string()),
                       "it cannot be read as an archive (" + std::string(error.what()) +
                           "). Name a zip, a tar or a folder, or download it again.");
    }
  };
  const auto archive =
      guarded([&] { return archives::open_archive(listed.unpacker, listed.path); });
  for (std::size_t index = 0;; ++index) {
    const auto member = guarded([&] { return archive->next(); });
    if (!member) return;
    visit(*archive, *member, index);
  }
}

// Without opening it, so that what was wrong with it no longer counts.
bool is_replaced_archive(const Address& address, const Sender& sender, const Layout& layout) {
  return !address.file_id.empty() && archives::is_archive_name(address.inner) &&
         std::ranges::any_of(sender.members, [&](std::size_t index) {
           const auto& other = layout.addresses[index].value();
           return archives::is_replaced_by(archives::upload_of(address.inner, address.file_id),
                                           archives::upload_of(other.inner, other.file_id));
         });
}

struct Reading {
  archives::Submission submission;
  std::vector<archives::PassedOver> replaced{};
};

archives::FoundBot found_in(Reading& reading, const ClassArchive& listed, const Layout& layout,
                            const Sender& sender) {
  archives::FoundBot found{{}, reading.submission.refusal()};
  if (found.problem) {
    for (const auto index : sender.members) {
      if (listed.members[index].kind != archives::Member::Kind::folder)
        found.passed_over.push_back({listed.members[index].path, "not taken"});
    }
    return found;
  }
  found = archives::find_bot(reading.submission.take_files(),
                             layout.addresses[sender.members[0]].value().upload);
  found.passed_over.insert(found.passed_over.end(), reading.replaced.begin(),
                           reading.replaced.end());
  return found;
}

}  // namespace

ClassArchive list_archive(const std::filesystem::path& path,
                          const std::filesystem::path& unpacker) {
  ClassArchive listed{path, unpacker};
  for_each_member(listed, [&](archives::Archive&, archives::Member member, std::size_t index) {
    if (std::cmp_greater_equal(index, most_members)) {
      throw InputError(printable(path.string()), "it holds more than the limit of " +
                                                     counted(most_members, "file") +
                                                     ". Check that it is the right one.");
    }
    // Enough to tell that it is too long.
    member.path.resize(valid_utf8_length(
        std::string_view(member.path).substr(0, 4 * archives::longest_member_path)));
    listed.members.push_back(std::move(member));
  });
  return listed;
}

void read_submissions(const ClassArchive& listed, const Layout& layout,
                      const std::vector<Sender>& senders,
                      const std::function<void(const Sender&, archives::FoundBot)>& visit) {
  std::vector<const Sender*> owners(listed.members.size());
  for (const auto& sender : senders) {
    for (const auto index : sender.members) owners[index] = &sender;
  }
  std::map<const Sender*, Reading> under_way;
  std::size_t seen = 0;
  const auto changed = [&] {
    return InputError(printable(listed.path.string()),
                      "it changed while it was being read. Try again.");
  };
  for_each_member(listed, [&](archives::Archive& archive, const archives::Member& member,
                              std::size_t index) {
    if (++seen > owners.size() || !member.path.starts_with(listed.members[index].path))
      throw changed();
    const auto* sender = owners[index];
    if (sender == nullptr) return;
    auto& reading =
        under_way.try_emplace(sender, Reading{archives::Submission(listed.unpacker)}).first->second;
    const auto& address = layout.addresses[index].value();
    if (!reading.submission.refusal() && is_replaced_archive(address, *sender, layout)) {
      reading.replaced.push_back({member.path, "an earlier version"});
    } else {
      reading.submission.add(archive, member,
                             {address.inner, address.upload, address.file_id, address.late});
    }
    if (index != sender->members.back()) return;
    visit(*sender, found_in(reading, listed, layout, *sender));
    under_way.erase(sender);
  });
  if (seen < owners.size()) throw changed();
}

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
      throw InputError("the archive has more than the limit of " +
                       counted(contest::most_entrants, "student") +
                       ". Check that it is the right one.");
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
