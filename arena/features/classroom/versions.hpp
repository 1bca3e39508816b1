// Decides which of a student's submissions counts. For that it keeps each bot that an intake has
// seen, because a course system's download has only the latest.
#pragma once

#include "features/classroom/class_archive.hpp"
#include "features/classroom/entries_folder.hpp"
#include "features/classroom/register.hpp"

namespace arena::classroom {

// Adds the uploads that have a bot to the record's versions, and stores their files.
void keep_versions(SubmissionRecord& submission, std::span<const Upload> uploads,
                   const EntriesFolder& folder);

// The points that each version earns before any penalty, by its hash. A version that this machine
// cannot judge is missing.
using VersionPoints = std::map<std::string, double>;

using VersionPlayer = std::function<VersionPoints(const std::filesystem::path& bots,
                                                  const std::filesystem::path& results)>;

// Has `play` judge these folders of versions. Their games are kept in the folder of `entries`, so
// that a later intake plays only the new ones.
VersionPoints points_of_versions(const std::vector<std::filesystem::path>& versions,
                                 const std::filesystem::path& entries, const VersionPlayer& play);

struct VersionChoice {
  Policy policy = Policy::last;
  const Rubric& rubric;
  std::optional<Moment> deadline;
  const VersionPoints& points;

  // Returns null if the student's `latest` upload counts.
  const Version* counting_version(const SubmissionRecord& submission, const Upload& latest,
                                  const Decisions& decisions) const;
};

// Returns a text that changes whenever an intake might choose other versions. It is empty for the
// policy `last`.
std::string terms_of_choice(Policy policy, std::optional<Moment> deadline,
                            const Decisions& decisions);

}  // namespace arena::classroom
