#include "features/classroom/class_archive.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "common/archives/limits.hpp"
#include "common/archives/versions.hpp"

namespace arena::classroom {
namespace {

constexpr std::int64_t max_archive_files = 1'000'000;

template <class Visit>
void for_each_file(const ClassArchive& listing, Visit visit) {
  const auto guarded = [&](auto read) {
    try {
      return read();
    } catch (const InputError& error) {
      throw InputError(printable(listing.path.string()),
                       fmt::format("it cannot be read as an archive ({}). Name a zip, a tar or a "
                                   "folder, or download it again.",
                                   error.what()));
    }
  };
  const auto archive =
      guarded([&] { return archives::open_archive(listing.unpacker, listing.path); });
  for (std::size_t index = 0;; ++index) {
    const auto member = guarded([&] { return archive->next(); });
    if (!member) return;
    visit(*archive, *member, index);
  }
}

// Returns whether a later upload replaces this archive. It is then not opened, so that a problem in
// it no longer counts.
bool is_replaced_archive(const UploadedFile& file, const Submitter& submitter,
                         const Layout& layout) {
  return !file.file_id.empty() && archives::is_archive_name(file.inner_path) &&
         std::ranges::any_of(submitter.file_indexes, [&](std::size_t index) {
           const auto& other = layout.files[index].value();
           return archives::is_replaced_by(archives::upload_of(file.inner_path, file.file_id),
                                           archives::upload_of(other.inner_path, other.file_id));
         });
}

struct OpenSubmission {
  archives::Submission submission;
  std::vector<archives::SkippedFile> replaced{};
};

archives::FoundBot bot_of(OpenSubmission& current, const ClassArchive& listing,
                          const Submitter& submitter) {
  archives::FoundBot found{{}, current.submission.refusal()};
  if (found.problem) {
    for (const auto index : submitter.file_indexes) {
      if (listing.members[index].kind != archives::Member::Kind::folder)
        found.passed_over.push_back({listing.members[index].path, "not taken"});
    }
    return found;
  }
  found = archives::find_bot(current.submission.take_files(),
                             listing.layout.files[submitter.file_indexes[0]].value().upload_path);
  std::ranges::move(current.replaced, std::back_inserter(found.passed_over));
  return found;
}

}  // namespace

ClassArchive list_archive(const std::filesystem::path& path,
                          const std::filesystem::path& unpacker) {
  ClassArchive listing{path, unpacker};
  for_each_file(listing, [&](archives::Archive&, archives::Member member, std::size_t index) {
    if (std::cmp_greater_equal(index, max_archive_files)) {
      throw InputError(
          printable(path.string()),
          fmt::format("it holds more than the limit of {}. Check that it is the right one.",
                      counted(max_archive_files, "file")));
    }
    // Keep only enough of the path to see later that it is too long.
    member.path.resize(valid_utf8_length(
        std::string_view(member.path).substr(0, 4 * archives::max_member_path_length)));
    listing.members.push_back(std::move(member));
  });
  return listing;
}

void read_submissions(const ClassArchive& listing,
                      const std::function<void(const Submitter&, archives::FoundBot)>& visit) {
  std::vector<const Submitter*> submitter_of_file(listing.members.size());
  for (const auto& submitter : listing.submitters) {
    for (const auto index : submitter.file_indexes) submitter_of_file[index] = &submitter;
  }
  std::map<const Submitter*, OpenSubmission> in_progress;
  std::size_t seen = 0;
  const auto changed = [&] {
    return InputError(printable(listing.path.string()),
                      "it changed while it was being read. Try again.");
  };
  for_each_file(listing, [&](archives::Archive& archive, const archives::Member& member,
                             std::size_t index) {
    if (++seen > submitter_of_file.size() || !member.path.starts_with(listing.members[index].path))
      throw changed();
    const auto* submitter = submitter_of_file[index];
    if (submitter == nullptr) return;
    auto& current =
        in_progress.try_emplace(submitter, OpenSubmission{archives::Submission(listing.unpacker)})
            .first->second;
    const auto& file = listing.layout.files[index].value();
    if (!current.submission.refusal() && is_replaced_archive(file, *submitter, listing.layout)) {
      current.replaced.push_back({member.path, "an earlier version"});
    } else {
      current.submission.add(archive, member,
                             {file.inner_path, file.upload_path, file.file_id, file.late});
    }
    if (index != submitter->file_indexes.back()) return;
    visit(*submitter, bot_of(current, listing, *submitter));
    in_progress.erase(submitter);
  });
  if (seen < submitter_of_file.size()) throw changed();
}

}  // namespace arena::classroom
