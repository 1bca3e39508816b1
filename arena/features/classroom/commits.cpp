#include "features/classroom/commits.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "features/classroom/repository.hpp"

namespace arena::classroom {
namespace {

// For the policy `best`. The last bot that was on time comes on top of these.
constexpr std::size_t max_compared_commits = 5;
constexpr std::ptrdiff_t max_commits_read = 50;

Upload upload_at(const Commit& commit, const Repository& repository, const std::string& name,
                 const std::filesystem::path& unpacker) {
  archives::Submission submission(unpacker);
  const auto files = repository.files_of(commit);
  while (auto member = files->next()) {
    const auto inner = member->path;
    member->path = name + "/" + inner;
    submission.add(*files, *member, {inner, name});
  }
  Upload upload{{{}, submission.refusal()}, {.time = commit.time}, commit.id};
  if (!upload.found.problem) upload.found = archives::find_bot(submission.take_files(), name);
  return upload;
}

std::vector<Upload> read_history(const ClassArchive& listing, const std::string& name,
                                 Policy policy, Moment deadline) {
  const Repository repository(listing.path / name);
  const auto commits = repository.commits();
  if (commits.empty())
    return {{{{}, {{archives::Problem::Kind::no_source, name, "The repository has no commit."}}}}};
  const auto on_time =
      std::ranges::find_if(commits, [&](const Commit& commit) { return commit.time <= deadline; });
  if (on_time == commits.end() && repository.is_shallow())
    throw InputError("the clone lacks the commits before the deadline");
  std::vector<Upload> uploads;
  const auto add = [&](const Commit& commit) {
    auto upload = upload_at(commit, repository, name, listing.unpacker);
    // A later commit that left the bot as it was does not make it late.
    if (!uploads.empty() &&
        archives::mark_of(uploads.back().found) == archives::mark_of(upload.found))
      uploads.pop_back();
    uploads.push_back(std::move(upload));
  };
  const std::size_t wanted = policy == Policy::best ? max_compared_commits : 1;
  auto next = commits.begin();
  const auto may_change_choice = [&] {
    if (next > on_time) return uploads.size() < wanted;
    return policy != Policy::last_on_time && uploads.size() <= wanted;
  };
  add(*next++);
  while (next != commits.end() && next - commits.begin() < max_commits_read && may_change_choice())
    add(*next++);
  uploads.resize(std::min(uploads.size(), wanted));
  if (policy != Policy::last && on_time != commits.end() &&
      uploads.back().arrival.time > std::optional(deadline))
    add(*on_time);
  std::ranges::reverse(uploads);
  return uploads;
}

}  // namespace

std::vector<Upload> uploads_in_repository(const ClassArchive& listing, const Submitter& submitter,
                                          Policy policy, Moment deadline) {
  try {
    return read_history(listing, submitter.repository, policy, deadline);
  } catch (const InputError& error) {
    return {{{{},
              {{archives::Problem::Kind::refused, submitter.repository,
                fmt::format("The repository cannot be read ({}). Clone all of it again.",
                            error.what())}}}}};
  }
}

}  // namespace arena::classroom
