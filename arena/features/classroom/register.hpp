// What intake knows of a folder of entries. It is kept there, and a contest's results get a copy.
#pragma once

#include "common/archives/problem.hpp"
#include "features/classroom/groups.hpp"
#include "features/classroom/ids.hpp"
#include "features/classroom/layout.hpp"

namespace arena::classroom {

// It is hidden, so it is no entry.
constexpr const char* intake_folder = ".intake";

// Or a team.
struct Student {
  std::string name;  // of the entry
  std::string id{};  // as in its upload's name; empty if only the name can tell
  bool late = false;
  std::string bot{};  // a hash of the files that intake last made the entry of
  // With the latest submission.
  std::string file_id{};  // see Address
  std::optional<archives::Problem> problem{};
  std::string problem_mark{};  // a hash of it and its files
  std::string earlier{};       // a hash of the entry from before that problem, while that one plays
  bool has_no_source = false;  // so it would earn nothing, whoever's it is
  bool has_late_files = false;              // beside a bot that came on time
  std::vector<Uploader> named_uploaders{};  // unless the name and the ids above say it all
  std::set<std::string> partners{};  // the IDs of other students that stand within the submission

  Claim claim() const { return {id.empty() ? name : id, !id.empty()}; }
  std::vector<Uploader> uploaders() const {
    return named_uploaders.empty() ? std::vector<Uploader>{{name, id, file_id}} : named_uploaders;
  }
  // Otherwise the teacher has put the entry there.
  bool is_from_intake() const { return !bot.empty() || problem; }
  // An entry that came after the problem is the teacher's choice.
  bool has_open_problem(bool has_entry) const {
    return problem && (!has_entry || !earlier.empty());
  }
};

struct Register {
  System system = System::plain;
  std::vector<Student> students{};
  std::vector<std::string> strays{};  // files of the last archive that could be bots, but nobody's
  Groups groups{};                    // as intake was last told

  // Adds a student for each of these entries that has none: somebody put it there by hand.
  void add_strangers(const std::set<std::string>& entries);
  std::vector<Claim> claims() const;
  std::vector<Uploader> uploaders() const;
};

// These throw InputError. No file, like an empty text, is an empty register.
std::string register_text_in(const std::filesystem::path& folder);
Register parse_register(const std::string& text, const std::string& origin);
Register read_register(const std::filesystem::path& folder);
void write_register(const Register& known, const std::filesystem::path& folder);

}  // namespace arena::classroom
