// The register is what intake remembers about a folder of entries. It is stored in that folder, as
// .intake/register.json, and `arena run` copies it into the results file.
#pragma once

#include "common/archives/problem.hpp"
#include "features/classroom/roster.hpp"
#include "features/classroom/rubric.hpp"

namespace arena::classroom {

// The name starts with a dot, so that the folder is not taken for an entry.
constexpr const char* intake_folder = ".intake";

// A bot that a student has handed in, and that may count in place of a later one.
struct Version {
  std::string hash;  // of its files
  Arrival arrival{};
  std::string file_id{};  // see Uploader
  std::string commit{};
};

// What is known about the submission of one student or team.
struct SubmissionRecord {
  std::string name;  // of the entry
  std::string id{};  // from the upload's name; empty if that has no separate ID
  // Its `late` is the course system's word, and takes no account of the deadline.
  Arrival arrival{};
  std::string bot_hash{};           // of the files that intake last installed as the entry
  std::string fingerprint{};        // of the entry that intake made of them; format 1 has none
  std::string commit{};             // that they came from
  bool is_earlier_version = false;  // a later submission does not count
  std::vector<Version> versions{};  // the oldest first; none under the policy `last`
  // The remaining fields describe the latest upload.
  std::string file_id{};  // see Uploader
  std::optional<archives::Problem> problem{};
  std::string problem_hash{};        // of the problem and its files
  std::string earlier_entry_hash{};  // set while the entry from before the problem still plays
  bool has_no_source = false;        // so it earns nothing, whoever owns it
  bool has_late_files = false;       // other files came late, but the bot was on time
  std::vector<Uploader> named_uploaders{};  // empty if `name`, `id` and `file_id` say it all
  std::set<std::string> partners{};         // other students' IDs that appear in the submission

  IdQuery id_query() const { return {id.empty() ? name : id, !id.empty()}; }
  std::vector<Uploader> uploaders() const {
    return named_uploaders.empty() ? std::vector<Uploader>{{name, id, file_id}} : named_uploaders;
  }
  // Returns every text by which the teacher could name this submission.
  std::vector<std::string> known_ids() const;
  // Returns false if the teacher added the entry by hand.
  bool is_from_intake() const { return !bot_hash.empty() || problem; }
  // An entry that appeared after the problem is the teacher's choice, and resolves the problem.
  bool has_open_problem(bool has_entry) const {
    return problem && (!has_entry || !earlier_entry_hash.empty());
  }
};

struct Register {
  CourseSystem system = CourseSystem::plain;
  std::vector<SubmissionRecord> submissions{};
  // Files of the last archive that could be bots, but belong to no student.
  std::vector<std::string> unassigned_files{};
  Groups groups{};  // as given to the last intake
  std::optional<Moment> deadline{};
  std::string terms_of_choice{};  // see versions.hpp

  // These two return what holds for this class under that rubric.
  std::optional<Moment> deadline_under(const Rubric& rubric) const {
    return rubric.deadline ? rubric.deadline : deadline;
  }
  Policy policy_under(const Rubric& rubric) const {
    return rubric.counts.value_or(system == CourseSystem::github ? Policy::last_on_time
                                                                 : Policy::last);
  }

  // Adds a record for each of these entries that has none, because the teacher added it by hand.
  void add_manual_entries(const std::set<std::string>& entries);
  std::vector<IdQuery> id_queries() const;
  std::vector<Uploader> uploaders() const;
};

// These throw InputError. A missing file or an empty text means an empty register.
std::string register_text_in(const std::filesystem::path& folder);
Register parse_register(const std::string& text, const std::string& origin);
Register read_register(const std::filesystem::path& folder);
void write_register(const Register& records, const std::filesystem::path& folder);

}  // namespace arena::classroom
