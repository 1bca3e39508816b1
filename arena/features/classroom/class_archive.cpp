#include "features/classroom/class_archive.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "common/archives/limits.hpp"
#include "common/archives/versions.hpp"
#include "features/classroom/gradescope_export.hpp"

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
bool is_replaced_archive(const UploadedFile& file, const Submitter& submitter, const Layout& layout,
                         bool by_late_ones) {
  return !file.file_id.empty() && archives::is_archive_name(file.inner_path) &&
         std::ranges::any_of(submitter.file_indexes, [&](std::size_t index) {
           const auto& other = layout.files[index].value();
           return (by_late_ones || !other.late) &&
                  archives::is_replaced_by(archives::upload_of(file.inner_path, file.file_id),
                                           archives::upload_of(other.inner_path, other.file_id));
         });
}

std::string read_metadata(archives::Archive& archive, const archives::Member& member) {
  return at_origin(printable(member.path), [&] {
    auto bytes = member.size > max_metadata_size ? std::nullopt : archive.read(max_metadata_size);
    if (bytes) return std::move(*bytes);
    throw InputError(fmt::format("it is past the limit of {}. Remove each :history from it.",
                                 size_text(max_metadata_size)));
  });
}

struct OpenSubmission {
  archives::Submission submission;
  archives::Submission replaced_late;  // the archives that only a late upload replaces
  std::vector<archives::SkippedFile> replaced{};
};

std::vector<Upload> uploads_of(OpenSubmission& current, const ClassArchive& listing,
                               const Submitter& submitter, bool wants_on_time) {
  const auto& first = listing.layout.files[submitter.file_indexes[0]].value();
  Upload latest{{{}, current.submission.refusal()},
                {submitter.late, first.time},
                "",
                submitter.uploaders[0].file_id};
  auto& found = latest.found;
  if (found.problem) {
    for (const auto index : submitter.file_indexes) {
      if (listing.members[index].kind != archives::Member::Kind::folder)
        found.passed_over.push_back({listing.members[index].path, "not taken"});
    }
    return {latest};
  }
  auto files = current.submission.take_files();
  std::vector<Upload> uploads;
  if (wants_on_time && submitter.late) {
    auto on_time = current.replaced_late.take_files();
    std::ranges::copy_if(files, std::back_inserter(on_time), [](auto& file) { return !file.late; });
    if (!on_time.empty()) {
      uploads.push_back({archives::find_bot(std::move(on_time), first.upload_path),
                         {false, first.time},
                         "",
                         latest.file_id});
    }
  }
  found = archives::find_bot(std::move(files), first.upload_path);
  std::ranges::move(current.replaced, std::back_inserter(found.passed_over));
  uploads.push_back(std::move(latest));
  return uploads;
}

}  // namespace

ClassArchive list_archive(const std::filesystem::path& path,
                          const std::filesystem::path& unpacker) {
  ClassArchive listing{path, unpacker};
  std::vector<std::pair<std::size_t, std::string>> metadata;  // each file's index and bytes
  for_each_file(
      listing, [&](archives::Archive& archive, archives::Member member, std::size_t index) {
        if (member.kind == archives::Member::Kind::file && metadata.size() < 2 &&
            could_be_gradescope_metadata(member.path))
          metadata.emplace_back(index, read_metadata(archive, member));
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
  // A student may hand in a file of that name anywhere, so it counts only beside submissions.
  for (const auto& [index, bytes] : metadata) {
    if (!has_gradescope_folders(listing.members, index)) continue;
    if (listing.gradescope) {
      throw InputError(printable(path.string()),
                       "it holds several of Gradescope's exports. Take them in one at a time.");
    }
    listing.gradescope = gradescope_layout(listing.members, index, bytes);
  }
  return listing;
}

void read_submissions(const ClassArchive& listing, bool wants_on_time,
                      const std::function<void(const Submitter&, std::vector<Upload>)>& visit) {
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
    if (submitter == nullptr || !submitter->repository.empty()) return;
    const archives::Submission empty(listing.unpacker);
    auto& current = in_progress.try_emplace(submitter, OpenSubmission{empty, empty}).first->second;
    const auto& file = listing.layout.files[index].value();
    const archives::Origin origin{file.inner_path, file.upload_path, file.file_id, file.late};
    if (current.submission.refusal() ||
        !is_replaced_archive(file, *submitter, listing.layout, true)) {
      current.submission.add(archive, member, origin);
    } else {
      current.replaced.push_back({member.path, "an earlier version"});
      if (wants_on_time && !file.late &&
          !is_replaced_archive(file, *submitter, listing.layout, false))
        current.replaced_late.add(archive, member, origin);
    }
    if (index != submitter->file_indexes.back()) return;
    visit(*submitter, uploads_of(current, listing, *submitter, wants_on_time));
    in_progress.erase(submitter);
  });
  if (seen < submitter_of_file.size()) throw changed();
}

}  // namespace arena::classroom
