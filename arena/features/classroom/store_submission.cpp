#include "features/classroom/store_submission.hpp"

namespace arena::classroom {
namespace {

// For a problem that was reported before: takes over what the teacher has done about it since.
Change apply_teachers_choice(SubmissionRecord& submission, const archives::FoundBot& found,
                             EntriesFolder& folder) {
  const bool had_entry = folder.has(submission.name);
  const auto chosen = found.problem.value().kind == archives::Problem::Kind::two_candidates
                          ? folder.bot_chosen_by_teacher(submission.name, found.files.size())
                          : std::nullopt;
  if (chosen) {
    folder.install(submission.name, *chosen, submission.bot_hash);
    folder.store_undecided(submission.name, {});
    submission.bot_hash = archives::mark_of({*chosen});
    submission.fingerprint = folder.fingerprint_of(submission.name);
    submission.earlier_entry_hash.clear();
    return had_entry ? Change::changed : Change::added;
  }
  // Older registers hold only a single file's name, without the hash after it.
  if (!folder.hash_of_entry(submission.name).starts_with(submission.earlier_entry_hash))
    submission.earlier_entry_hash.clear();
  return Change::kept;
}

}  // namespace

Change store_submission(SubmissionRecord& submission, const archives::FoundBot& found,
                        EntriesFolder& folder) {
  const auto hash = archives::mark_of(found);
  const bool had_entry = folder.has(submission.name);
  if (found.problem) {
    if (submission.problem_hash == hash) return apply_teachers_choice(submission, found, folder);
    folder.store_undecided(submission.name, found.files);
    submission.problem = found.problem;
    submission.problem_hash = hash;
    submission.earlier_entry_hash = folder.hash_of_entry(submission.name);
    return Change::kept;
  }
  const bool is_same = had_entry && submission.bot_hash == hash;
  if (!is_same) folder.install(submission.name, found.files, submission.bot_hash);
  if (submission.problem) folder.store_undecided(submission.name, {});
  // An entry from format 1 may have been edited already. Then no fingerprint fits it.
  if (!is_same || submission.fingerprint.empty()) {
    submission.fingerprint = !is_same || folder.holds(submission.name, hash)
                                 ? folder.fingerprint_of(submission.name)
                                 : hash;
  }
  submission.bot_hash = hash;
  submission.problem.reset();
  submission.problem_hash.clear();
  submission.earlier_entry_hash.clear();
  submission.partners.clear();
  return is_same ? Change::unchanged : had_entry ? Change::changed : Change::added;
}

}  // namespace arena::classroom
