#include "features/classroom/class_archive.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "common/archives/versions.hpp"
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
                       fmt::format("it cannot be read as an archive ({}). Name a zip, a tar or a "
                                   "folder, or download it again.",
                                   error.what()));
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
      throw InputError(
          printable(path.string()),
          fmt::format("it holds more than the limit of {}. Check that it is the right one.",
                      counted(most_members, "file")));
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

}  // namespace arena::classroom
