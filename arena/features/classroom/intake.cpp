#include "features/classroom/intake.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "common/archives/versions.hpp"
#include "features/classroom/commits.hpp"
#include "features/classroom/file_names.hpp"
#include "features/classroom/intake_report.hpp"
#include "features/classroom/partners.hpp"
#include "features/classroom/store_submission.hpp"

namespace arena::classroom {
namespace {

using enum archives::Problem::Kind;

constexpr std::size_t max_unassigned_files = 1000;  // that the register keeps

bool is_among(const Person& person, const std::vector<Person>& people) {
  return std::ranges::any_of(people, [&](const Person& one) { return one.shares_an_id(person); });
}

// Stores each submission in the folder of entries, updates the register and collects the report.
class Importer {
 public:
  Importer(const ArchiveScan& scan, const std::filesystem::path& folder, const IntakeTerms& terms)
      : scan_(scan),
        terms_(terms),
        roster_(scan.roster),
        folder_(folder, scan.unpacker),
        records_(read_register(folder)),
        intake_{folder, scan.layout.system} {
    records_.unassigned_files.clear();
    records_.system = std::max(records_.system, scan.layout.system);
    policy_ = records_.policy_under(terms.rubric);
    records_.deadline = terms.deadline;
    records_.terms_of_choice = terms_of_choice(policy_, terms.deadline, terms.decisions);
    intake_.warnings = scan.warnings;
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

  bool keeps_versions() const { return policy_ != Policy::last; }

  // `uploads` are empty for a repository. Unless the last one counts, the submission waits for
  // `choose_versions`.
  void add_submission(const Submitter& submitter, std::vector<Upload> uploads) {
    const auto owners = owners_of(submitter.uploaders);
    auto& submission = record_for(submitter, owners.ids);
    entries_.try_emplace(submission.name);
    auto decisions = decisions_for(submitter, submission, owners.ids);
    if (uploads.empty()) {
      uploads = uploads_in_repository(scan_, submitter, policy_,
                                      extended_deadline(terms_.deadline, decisions).value());
    }
    auto& latest = uploads.back();
    // A late report does not make the bot late.
    if (!latest.found.problem)
      latest.arrival.late &= !latest.found.came_on_time(latest.found.files);
    if (!keeps_versions()) return take_upload(submitter, submission, std::move(latest), false);
    const auto own_arrival = latest.arrival;
    // Moodle's roster tells only of the latest submission, so each version keeps what it said.
    for (const auto& id : submitter.repository.empty() ? owners.ids : std::set<std::string>()) {
      const auto& student = roster_->student_with_id(id);
      latest.arrival.late |= student.late;
      latest.arrival.delay = std::max(latest.arrival.delay, student.delay);
    }
    keep_versions(submission, uploads, folder_);
    const auto hash = archives::mark_of(latest.found);
    if (!latest.found.problem) latest.found.files.clear();
    waiting_.push_back(
        {submitter, submission.name, std::move(latest), hash, own_arrival, std::move(decisions)});
  }

  void choose_versions() {
    std::vector<std::filesystem::path> compared;
    for (const auto& one : policy_ == Policy::best ? std::span(waiting_) : std::span<Waiting>()) {
      const auto& versions = record_named(one.name).versions;
      for (const auto& version :
           std::span(versions).first(versions.size() > 1 ? versions.size() : 0))
        compared.push_back(folder_.version_folder(version.hash));
    }
    const auto points = points_of_versions(compared, intake_.folder, terms_.play_versions);
    const VersionChoice choice{policy_, terms_.rubric, terms_.deadline, points};
    for (auto& [submitter, name, upload, hash, own_arrival, decisions] : waiting_) {
      auto& submission = record_named(name);
      const auto* version = choice.counting_version(submission, upload, decisions);
      const bool is_earlier = version != nullptr && (version->hash != hash ||
                                                     version->arrival.time != upload.arrival.time ||
                                                     version->arrival.late != upload.arrival.late);
      if (is_earlier) {
        if (version->hash != hash) with_later_work_.push_back(name);
        upload = {{folder_.files_of_version(version->hash)}, version->arrival, version->commit};
        for (const auto& [path, bytes] : upload.found.files) upload.found.taken.push_back(path);
      } else {
        upload.arrival = own_arrival;
        if (!upload.found.problem) upload.found.files = folder_.files_of_version(hash);
      }
      take_upload(submitter, submission, std::move(upload), is_earlier);
    }
  }

  void take_upload(const Submitter& submitter, SubmissionRecord& submission, Upload counting,
                   bool is_earlier_version) {
    const auto& upload = scan_.layout.files[submitter.file_indexes[0]].value().upload_path;
    const auto owners = owners_of(submitter.uploaders);
    auto& found = counting.found;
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
      entry.change = store_submission(submission, found, folder_);
    } catch (const InputError&) {
      // Try to store a problem instead of the files. If that works, the file names were the cause.
      // If not, the error goes to the caller.
      found.problem = {refused, upload,
                       "Its files cannot be written under their names. Hand them in with shorter, "
                       "different ones."};
      found.files.clear();
      entry.change = store_submission(submission, found, folder_);
    }
    if (submission.earlier_entry_hash.empty()) {
      submission.arrival = counting.arrival;
      // The teacher may have chosen a candidate that came on time.
      if (found.problem)
        submission.arrival.late &= !found.came_on_time(folder_.files_of(submission.name));
      submission.commit = counting.commit;
      submission.is_earlier_version = is_earlier_version;
      submission.has_late_files = submitter.late && !submission.arrival.late && !is_earlier_version;
    }
    submission.has_no_source = has_no_source;
    submission.file_id = file_id;
    if (roster_) {
      submission.partners =
          partners_in(submitter, scan_.layout, found.files, roster_->ids, owners.ids);
    }
    name_uploaders(submission, submitter, owners.ids);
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
    forget_former_partners();
    std::ranges::sort(records_.submissions, {}, &SubmissionRecord::name);
    folder_.require_locked();
    write_register(records_, intake_.folder);
    records_.add_manual_entries(folder_.names());
    report_class({records_, folder_, roster_, owner_finder_, entries_}, intake_);
    add_warnings();
    return std::move(intake_);
  }

 private:
  struct Waiting {
    const Submitter& submitter;
    std::string name;
    Upload latest;        // without its files, which are among the versions
    std::string hash;     // of those files
    Arrival own_arrival;  // without what the roster says
    Decisions decisions;
  };

  void add_warnings() {
    if (!with_older_uploads_.empty() && !keeps_versions()) {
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
    if (!with_later_work_.empty()) {
      intake_.warnings.push_back(fmt::format(
          "an earlier bot counts in place of the latest for {}.\nThat follows from counts = "
          "\"{}\", which you can change under [rubric].",
          printable(listed(with_later_work_, 40)), policy_names.at(static_cast<int>(policy_))));
    }
    for (const auto& one : keeps_versions() ? terms_.decisions : Decisions()) {
      if (one.kind != Decision::Kind::extension || used_decisions_.contains(one.student)) continue;
      intake_.warnings.push_back(fmt::format(
          "{}: no submission here is known by the ID {}, so this extension moves no "
          "deadline.\nIf the student has handed in, use an ID from this intake's roster.",
          one.origin, in_quotes(one.student)));
    }
  }

  SubmissionRecord& record_named(const std::string& name) {
    return *std::ranges::find(records_.submissions, name, &SubmissionRecord::name);
  }

  Decisions decisions_for(const Submitter& submitter, SubmissionRecord submission,
                          const std::set<std::string>& owners) {
    submission.named_uploaders = submitter.uploaders;
    auto ids = submission.known_ids();
    for (const auto& id : owners)
      std::ranges::move(roster_->person_of(roster_->student_with_id(id)).ids,
                        std::back_inserter(ids));
    auto own = decisions_about(ids, terms_.decisions);
    for (const auto& one : own) used_decisions_.insert(one.student);
    return own;
  }

  // GitHub Classroom's roster links a login to the school's ID, which `grade` may need.
  void name_uploaders(SubmissionRecord& submission, const Submitter& submitter,
                      const std::set<std::string>& owners) const {
    auto uploaders = submitter.uploaders;
    if (!submitter.repository.empty()) {
      auto& people = uploaders[0].people;
      for (const auto& id : owners)
        people.push_back(roster_->person_of(roster_->student_with_id(id)));
      if (!roster_) people = submission.uploaders()[0].people;
    }
    if (uploaders.size() == 1 && uploaders[0].label == submission.name &&
        uploaders[0].people.empty())
      uploaders.clear();
    submission.named_uploaders = std::move(uploaders);
  }

  // In Gradescope, a student has one active submission. So one who has joined a group has left
  // their earlier entry.
  void forget_former_partners() {
    if (intake_.system != CourseSystem::gradescope) return;
    const auto has_moved_on = [&](const Person& person) {
      return std::ranges::any_of(scan_.submitters, [&](const Submitter& one) {
        return is_among(person, one.uploaders[0].people);
      });
    };
    std::erase_if(records_.submissions, [&](const SubmissionRecord& submission) {
      const auto people = submission.uploaders()[0].people;
      if (entries_.contains(submission.name) || people.empty() ||
          !std::ranges::all_of(people, has_moved_on))
        return false;
      folder_.retire(submission.name, submission.bot_hash);
      return true;
    });
  }

  Owners owners_of(const std::vector<Uploader>& uploaders) const {
    return owner_finder_ ? owner_finder_->of(uploaders) : Owners();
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
    if (found == submissions.end() && !uploader.people.empty()) {
      found = std::ranges::find_if(submissions, [&](const SubmissionRecord& other) {
        return is_among(uploader.people[0], other.uploaders()[0].people) && is_free(other);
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

  const ArchiveScan& scan_;
  const IntakeTerms& terms_;
  const std::optional<Roster>& roster_;
  Policy policy_ = Policy::last;
  std::optional<OwnerFinder> owner_finder_;             // if there is a roster
  std::map<std::set<std::string>, std::string> teams_;  // entry names, by the team's IDs
  EntriesFolder folder_;
  Register records_;
  std::set<std::string> taken_names_;  // see take_unique_name
  std::map<std::string, ImportedEntry> entries_;
  std::vector<Waiting> waiting_;
  std::vector<std::string> with_older_uploads_;
  std::vector<std::string> with_later_work_;
  std::set<std::string> used_decisions_;  // their students, as they were typed
  IntakeResult intake_;
};

}  // namespace

IntakeResult import_submissions(const ArchiveScan& scan, const std::filesystem::path& folder,
                                const IntakeTerms& terms, const runner::Progress& progress) {
  Importer importer(scan, folder, terms);
  double done = 0;
  const auto add = [&](const Submitter& submitter, std::vector<Upload> uploads) {
    importer.add_submission(submitter, std::move(uploads));
    progress({"Reading", ++done, static_cast<double>(scan.submitters.size())});
  };
  read_submissions(scan, importer.keeps_versions(), add);
  for (const auto& submitter : scan.submitters) {
    if (!submitter.repository.empty()) add(submitter, {});
  }
  importer.choose_versions();
  for (std::size_t index = 0; index < scan.members.size(); ++index) {
    if (!scan.layout.files[index] && !scan.layout.own_files.contains(index))
      importer.add_unassigned_file(scan.members[index]);
  }
  return importer.finish();
}

}  // namespace arena::classroom
