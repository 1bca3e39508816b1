#include "features/classroom/intake.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "common/archives/versions.hpp"
#include "features/classroom/entries_folder.hpp"
#include "features/classroom/file_names.hpp"
#include "features/classroom/owners.hpp"
#include "features/classroom/register.hpp"

namespace arena::classroom {
namespace {

using enum archives::Problem::Kind;

constexpr std::size_t max_unassigned_files = 1000;         // that the register keeps
constexpr std::size_t bytes_searched_for_partners = 1000;  // at the top of a file
// A shorter number is more likely a version or a constant than an ID.
constexpr std::size_t min_partner_id_length = 3;

// Stores each submission in the folder of entries, updates the register and collects the report.
class Importer {
 public:
  Importer(const ArchiveScan& scan, const std::filesystem::path& folder)
      : roster_(scan.roster),
        layout_(scan.layout),
        folder_(folder, scan.unpacker),
        records_(read_register(folder)),
        intake_{folder, scan.layout.system} {
    records_.unassigned_files.clear();
    records_.system = std::max(records_.system, scan.layout.system);
    if (roster_) {
      records_.groups = roster_->groups;
      owner_finder_.emplace(*roster_, records_.system, scan.uploaders);
    }
    for (const auto& submission : records_.submissions) {
      taken_names_.insert(folded(submission.name));
      if (const auto ids = owners_of(submission.uploaders()).ids; ids.size() > 1)
        teams_.emplace(ids, submission.name);
    }
  }

  void add_submission(const Submitter& submitter, archives::FoundBot found) {
    const auto& upload = layout_.files[submitter.file_indexes[0]].value().upload_path;
    const auto owners = owners_of(submitter.uploaders);
    auto& submission = record_for(submitter, owners.ids);
    auto& entry = entries_[submission.name];
    const bool has_no_source = found.problem && found.problem->kind == no_source;
    if (auto problem = roster_problem(submission, owners, upload)) {
      const auto hash = archives::mark_of(found);
      found.problem = problem;
      // These files were imported before, perhaps with another section's roster. Leave the entry as
      // it is.
      if (hash == (submission.problem ? submission.problem_hash : submission.bot_hash)) {
        intake_.problems.push_back({*problem, submission.id_query().text});
        return report_files(std::move(found), entry);
      }
    }
    const auto& file_id = submitter.uploaders[0].file_id;
    if (archives::is_earlier_upload(file_id, submission.file_id))
      with_older_uploads_.push_back(submission.name);
    try {
      entry.change = store_submission(submission, found);
    } catch (const InputError&) {
      // Try to store a problem instead of the files. If that works, the file names were the cause.
      // If not, the error goes to the caller.
      found.problem = {refused, upload,
                       "Its files cannot be written under their names. Hand them in with shorter, "
                       "different ones."};
      found.files.clear();
      entry.change = store_submission(submission, found);
    }
    if (submission.earlier_entry_hash.empty()) {
      // A late report does not make the bot late.
      submission.late =
          submitter.late &&
          !found.came_on_time(found.problem ? folder_.files_of(submission.name) : found.files);
      submission.has_late_files = submitter.late && !submission.late;
    }
    submission.has_no_source = has_no_source;
    submission.file_id = file_id;
    if (roster_) submission.partners = partners_in(submitter, found.files, owners.ids);
    submission.named_uploaders.clear();
    if (submitter.uploaders.size() > 1 || submitter.uploaders[0].label != submission.name)
      submission.named_uploaders = submitter.uploaders;
    report_files(std::move(found), entry);
  }

  void add_unassigned_file(const archives::Member& member) {
    if (archives::leaves_folder(member.path)) {
      intake_.problems.push_back(
          {{refused, member.path,
            "The file's path leads out of the archive, so it was not taken."}});
    } else if (member.kind == archives::Member::Kind::folder) {
      return;
    } else if (archives::is_clutter_path(member.path)) {
      intake_.passed_over.push_back({member.path, "clutter"});
    } else {
      intake_.problems.push_back({{no_student, member.path,
                                   "Its name leaves in doubt whose it is. If it is a bot, put it "
                                   "among the entries, named by the student's ID alone."}});
      if (could_be_a_bot(member.path) && records_.unassigned_files.size() < max_unassigned_files)
        records_.unassigned_files.push_back(member.path);
    }
  }

  IntakeResult finish() {
    forget_renamed_files();
    std::ranges::sort(records_.submissions, {}, &SubmissionRecord::name);
    folder_.require_locked();
    write_register(records_, intake_.folder);
    records_.add_manual_entries(folder_.names());
    std::map<std::string, const Student*> missing;
    if (roster_) {
      for (const auto& student : roster_->students) missing[student.id] = &student;
    }

    for (auto submission : records_.submissions) {
      const auto ids = owners_of(submission.uploaders()).ids;
      for (const auto& id : ids) {
        submission.late |= roster_->student_with_id(id).late;
        missing.erase(id);
      }
      report_submission(submission, ids);
    }
    const auto doubts = missing_students_hint();
    for (const auto& [id, student] : missing) {
      const auto who = student->name.empty() ? "" : " by " + printable(student->name);
      intake_.problems.push_back(
          {{nothing_handed_in, roster_->sheet.origin_of(roster_->row_of(*student)),
            fmt::format("Nothing handed in{}, with the ID {}.{}", who, printable(id), doubts)},
           id});
    }
    if (roster_) {
      intake_.warnings = roster_->warnings;
      warn_about_dropped_zeros(*roster_, records_.id_queries(), intake_.warnings);
      if (missing.size() == roster_->students.size()) {
        intake_.warnings.push_back(
            fmt::format("no submission has an ID from the roster's column {}.\nCheck that both are "
                        "of one assignment, or name another column with --id-column.",
                        in_quotes(roster_->id_heading())));
      }
    }
    if (!with_older_uploads_.empty()) {
      intake_.warnings.push_back(
          fmt::format("this archive has earlier uploads than the last one had for {}.\nIf it is "
                      "the older archive, take the newer one in again.",
                      printable(listed(with_older_uploads_))));
    }
    if (const auto& places = folder_.backed_up(); !places.empty()) {
      intake_.warnings.push_back(
          fmt::format("new submissions take the place of files that you added or edited. Yours are "
                      "now in {}.\nIf one of yours should play, move it back.",
                      listed(places)));
    }
    return std::move(intake_);
  }

 private:
  Owners owners_of(const std::vector<Uploader>& uploaders) const {
    return owner_finder_ ? owner_finder_->of(uploaders) : Owners();
  }

  // Returns the other students' IDs that appear in a path of the submission, or together with an
  // owner's ID at the top of one of the bot's files.
  std::set<std::string> partners_in(const Submitter& submitter, const Files& bot,
                                    const std::set<std::string>& owners) const {
    const auto is_owner = [&](const std::string& id) { return owners.contains(id); };
    std::set<std::string> partners;
    for (const auto index : submitter.file_indexes) {
      const auto& path = layout_.files[index].value().inner_path;
      if (!archives::is_clutter_path(path)) partners.merge(roster_->ids.find({path}));
    }
    for (const auto& [path, bytes] : bot) {
      partners.merge(roster_->ids.find({path}));
      // Keep only printable ASCII, because the file may be in any encoding.
      auto top = bytes.substr(0, bytes_searched_for_partners);
      std::ranges::replace_if(
          top, [](unsigned char c) { return c < ' ' || c > '~'; }, ' ');
      auto at_the_top = roster_->ids.find({top});
      if (std::ranges::any_of(at_the_top, is_owner)) partners.merge(at_the_top);
    }
    std::erase_if(partners,
                  [&](auto& id) { return is_owner(id) || id.size() < min_partner_id_length; });
    return partners;
  }

  // The teacher may rename a file whose name had no ID. Without this, the problem under the old
  // name would be reported for ever.
  void forget_renamed_files() {
    if (intake_.system != CourseSystem::plain) return;
    std::erase_if(records_.submissions, [&](const SubmissionRecord& submission) {
      return submission.problem && submission.id.empty() && !entries_.contains(submission.name) &&
             !folder_.has(submission.name) &&
             (submission.problem->kind == not_on_roster || submission.problem->kind == no_student);
    });
  }

  // Returns a hint if a submission could belong to more students than its name says, or else "".
  std::string missing_students_hint() const {
    for (const auto& submission : records_.submissions) {
      const auto owners = owners_of(submission.uploaders());
      if (owners.could_be_anyones && !owners.ids.empty())
        return fmt::format("\nBut {} may be theirs too. {}", in_quotes(submission.name),
                           owners.doubt);
    }
    return {};
  }

  // Returns whether the teacher has added an entry for these students by hand, under another name.
  bool has_manual_replacement(const SubmissionRecord& submission,
                              const std::set<std::string>& ids) const {
    IdIndex theirs;
    if (!submission.id.empty()) theirs.add(submission.id);
    return std::ranges::any_of(records_.submissions, [&](const SubmissionRecord& other) {
      return !other.is_from_intake() && (ids.empty() ? !theirs.find(other.id_query()).empty()
                                                     : owners_of(other.uploaders()).ids == ids);
    });
  }

  void report_files(archives::FoundBot found, ImportedEntry& entry) {
    if (found.problem && entry.change == Change::kept) {
      for (const auto& file : found.taken) found.passed_over.push_back({file, "not taken"});
    } else {
      entry.files = found.taken;
    }
    std::ranges::move(found.passed_over, std::back_inserter(intake_.passed_over));
  }

  SubmissionRecord& record_for(const Submitter& submitter, const std::set<std::string>& owners) {
    const auto& uploader = submitter.uploaders[0];
    const auto name = file_name_for(uploader.label);
    const auto& id = uploader.id.empty() && owners.size() == 1 ? *owners.begin() : uploader.id;
    auto& submissions = records_.submissions;
    const auto is_free = [&](const SubmissionRecord& other) {
      return !entries_.contains(other.name);
    };
    // A team's upload may carry a different member's ID than last time.
    const auto team = teams_.find(owners);
    auto found = std::ranges::find_if(submissions, [&](const SubmissionRecord& other) {
      return (team != teams_.end() ? other.name == team->second : !id.empty() && other.id == id) &&
             is_free(other);
    });
    if (found == submissions.end()) {
      found = std::ranges::find_if(submissions, [&](const SubmissionRecord& other) {
        return other.name == name && (other.id.empty() || id.empty()) && is_free(other);
      });
    }
    if (found == submissions.end())
      found = submissions.insert(found, {take_unique_name(name, taken_names_)});
    if (!id.empty()) found->id = id;
    return *found;
  }

  std::optional<archives::Problem> roster_problem(const SubmissionRecord& submission,
                                                  const Owners& owners,
                                                  const std::string& upload) const {
    if (!roster_ || !owners.ids.empty()) return std::nullopt;
    if (!owners.doubt.empty()) return archives::Problem{no_student, upload, owners.doubt};
    return archives::Problem{
        not_on_roster, upload,
        fmt::format("The {} {} is not on the roster.", submission.id.empty() ? "name" : "ID",
                    in_quotes(submission.id_query().text))};
  }

  Change store_submission(SubmissionRecord& submission, const archives::FoundBot& found) {
    const auto hash = archives::mark_of(found);
    const bool had_entry = folder_.has(submission.name);
    if (found.problem) {
      if (submission.problem_hash == hash) return apply_teachers_choice(submission, found);
      folder_.store_undecided(submission.name, found.files);
      submission.problem = found.problem;
      submission.problem_hash = hash;
      submission.earlier_entry_hash = folder_.hash_of_entry(submission.name);
      return Change::kept;
    }
    const bool is_same = had_entry && submission.bot_hash == hash;
    if (!is_same) folder_.install(submission.name, found.files, submission.bot_hash);
    if (submission.problem) folder_.store_undecided(submission.name, {});
    submission = {submission.name, submission.id, submission.late, hash};
    return is_same ? Change::unchanged : had_entry ? Change::changed : Change::added;
  }

  // For a problem that was reported before: takes over what the teacher has done about it since.
  Change apply_teachers_choice(SubmissionRecord& submission, const archives::FoundBot& found) {
    const bool had_entry = folder_.has(submission.name);
    const auto chosen = found.problem.value().kind == two_candidates
                            ? folder_.bot_chosen_by_teacher(submission.name, found.files.size())
                            : std::nullopt;
    if (chosen) {
      folder_.install(submission.name, *chosen, submission.bot_hash);
      folder_.store_undecided(submission.name, {});
      submission.bot_hash = archives::mark_of({*chosen});
      submission.earlier_entry_hash.clear();
      return had_entry ? Change::changed : Change::added;
    }
    // Older registers hold only a single file's name, without the hash after it.
    if (!folder_.hash_of_entry(submission.name).starts_with(submission.earlier_entry_hash))
      submission.earlier_entry_hash.clear();
    return Change::kept;
  }

  void report_submission(const SubmissionRecord& submission, const std::set<std::string>& owners) {
    const bool has_entry = folder_.has(submission.name);
    const std::vector members(owners.begin(), owners.end());
    const auto id = owners.empty() ? submission.id_query().text : joined(members, ", ");
    if (has_entry) {
      const auto& entry = entries_[submission.name];
      intake_.entries.push_back(
          {submission.name, id, submission.late, entry.change, entry.files, members});
    }
    if (!submission.has_open_problem(has_entry) ||
        (!has_entry && has_manual_replacement(submission, owners)))
      return;
    IntakeProblem problem{*submission.problem, id};
    if (has_entry) problem.detail += "\nThe entry from before stays in play.";
    if (problem.kind == two_candidates) {
      problem.detail +=
          fmt::format("\nTo choose, leave one in {}, and run intake again.",
                      printable(shell_word(folder_.undecided_folder(submission.name).string())));
    }
    intake_.problems.push_back(std::move(problem));
  }

  const std::optional<Roster>& roster_;
  const Layout& layout_;
  std::optional<OwnerFinder> owner_finder_;             // if there is a roster
  std::map<std::set<std::string>, std::string> teams_;  // entry names, by the team's IDs
  EntriesFolder folder_;
  Register records_;
  std::set<std::string> taken_names_;  // see take_unique_name
  std::map<std::string, ImportedEntry> entries_;
  std::vector<std::string> with_older_uploads_;
  IntakeResult intake_;
};

}  // namespace

IntakeResult import_submissions(const ArchiveScan& scan, const std::filesystem::path& folder,
                                const runner::Progress& progress) {
  Importer importer(scan, folder);
  double done = 0;
  read_submissions(scan, [&](const Submitter& submitter, archives::FoundBot found) {
    importer.add_submission(submitter, std::move(found));
    progress("Reading", ++done, static_cast<double>(scan.submitters.size()));
  });
  for (std::size_t index = 0; index < scan.members.size(); ++index) {
    if (!scan.layout.files[index]) importer.add_unassigned_file(scan.members[index]);
  }
  return importer.finish();
}

}  // namespace arena::classroom
