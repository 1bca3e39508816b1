#include "features/classroom/versions.hpp"

#include <unistd.h>

#include <algorithm>

#include "base/hash.hpp"
#include "base/temporary_folder.hpp"

namespace arena::classroom {
namespace {

// The oldest of more than this many are no longer compared. Their files stay.
constexpr std::size_t max_versions = 100;

// Without a time or Canvas's number, the order in which intake saw the versions decides.
auto order_of(const Version& version) {
  return std::tuple(version.arrival.time, version.arrival.late, version.file_id.size(),
                    version.file_id);
}

void add_version(std::vector<Version>& versions, Version version) {
  const auto same = std::ranges::find_if(versions, [&](const Version& other) {
    return other.hash == version.hash && other.arrival.time == version.arrival.time &&
           other.file_id == version.file_id;
  });
  if (same != versions.end()) {
    // A bot that once came on time stays on time.
    if (!same->arrival.late && version.arrival.late) return;
    versions.erase(same);
  }
  versions.push_back(std::move(version));
  std::ranges::stable_sort(versions, {}, order_of);
  if (versions.size() > max_versions) versions.erase(versions.begin());
}

}  // namespace

void keep_versions(SubmissionRecord& submission, std::span<const Upload> uploads,
                   const EntriesFolder& folder) {
  auto& versions = submission.versions;
  if (!uploads.back().commit.empty()) {
    versions.clear();  // a repository has its whole history each time
  } else if (versions.empty() && !submission.bot_hash.empty()) {
    // The entry was taken in before the rubric had this policy.
    if (const auto files = folder.files_of(submission.name);
        archives::mark_of({files}) == submission.bot_hash) {
      folder.store_version(submission.bot_hash, files);
      versions.push_back({submission.bot_hash, submission.arrival, submission.file_id});
    }
  }
  for (const auto& upload : uploads) {
    if (upload.found.problem) continue;
    const auto hash = archives::mark_of(upload.found);
    folder.store_version(hash, upload.found.files);
    add_version(versions, {hash, upload.arrival, upload.file_id, upload.commit});
  }
}

VersionPoints points_of_versions(const std::vector<std::filesystem::path>& versions,
                                 const std::filesystem::path& entries, const VersionPlayer& play) {
  if (versions.empty()) return {};
  const TemporaryFolder links("the versions of the students' bots");
  for (const auto& version : std::set(versions.begin(), versions.end())) {
    if (symlink(absolute(version).c_str(), (links.path() / version.filename()).c_str()) != 0)
      links.throw_write_error();
  }
  return play(links.path(), entries / intake_folder / "results");
}

const Version* VersionChoice::counting_version(const SubmissionRecord& submission,
                                               const Upload& latest,
                                               const Decisions& decisions) const {
  const auto lateness = [&](const Arrival& one) { return lateness_of(one, deadline, decisions); };
  // The teacher must first say which bot the student meant.
  if (const auto& problem = latest.found.problem;
      problem && (policy == Policy::best ? problem->kind != archives::Problem::Kind::no_source
                                         : !lateness(latest.arrival).late))
    return nullptr;
  const Version* chosen = nullptr;
  double most = 0;
  for (const auto& version : submission.versions) {
    const auto its_lateness = lateness(version.arrival);
    if (policy == Policy::last_on_time) {
      if (!its_lateness.late) chosen = &version;
      continue;
    }
    const auto earned = points.find(version.hash);
    if (earned == points.end()) return latest.found.problem ? &submission.versions.back() : nullptr;
    const double left = earned->second - rubric.penalty_for(its_lateness);
    if (chosen != nullptr && left < most) continue;
    chosen = &version;
    most = left;
  }
  return chosen;
}

std::string terms_of_choice(Policy policy, std::optional<Moment> deadline,
                            const Decisions& decisions) {
  if (policy == Policy::last) return {};
  std::set<std::string> lines = {deadline ? moment_text(*deadline) : ""};
  for (auto one : decisions) {
    one.reason.clear();
    if (one.kind == Decision::Kind::extension || one.kind == Decision::Kind::days_late)
      lines.insert(one.student + " " + one.text());
  }
  Hasher hasher("choice of versions");
  for (const auto& line : lines) hasher.text(line);
  return hex(hasher.number(static_cast<int>(policy)).finish());
}

}  // namespace arena::classroom
