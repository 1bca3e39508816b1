#include "features/classroom/intake.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "common/archives/versions.hpp"
#include "features/classroom/entries_folder.hpp"
#include "features/classroom/file_names.hpp"
#include "features/classroom/limits.hpp"
#include "features/classroom/partners.hpp"

namespace arena::classroom {
namespace {

class Registrar {
 public:
  Registrar(const Survey& survey, const std::filesystem::path& folder)
      : roster_(survey.roster),
        layout_(survey.layout),
        folder_(folder, survey.listed.unpacker),
        known_(read_register(folder)),
        intake_{folder, survey.layout.system} {
    known_.strays.clear();
    known_.system = std::max(known_.system, survey.layout.system);
    if (roster_) {
      known_.groups = roster_->groups;
      ownership_.emplace(*roster_, known_.system, survey.uploaders);
    }
    for (const auto& student : known_.students) {
      taken_names_.insert(folded(student.name));
      if (const auto ids = owners_of(student.uploaders()).ids; ids.size() > 1)
        teams_.emplace(ids, student.name);
    }
  }

  void take(const Sender& sender, archives::FoundBot found) {
    const auto& upload = layout_.addresses[sender.members[0]].value().upload;
    const auto owners = owners_of(sender.uploaders);
    auto& student = student_for(sender, owners.ids);
    auto& entry = entries_[student.name];
    const bool has_no_source =
        found.problem && found.problem->kind == archives::Problem::Kind::no_source;
    if (auto problem = absence_from_roster(student, owners, upload)) {
      const auto mark = archives::mark_of(found);
      found.problem = problem;
      // Taken before, as with the roster of another section.
      if (mark == (student.problem ? student.problem_mark : student.bot)) {
        intake_.problems.push_back({*problem, student.name, student.claim().text});
        return account_for(std::move(found), entry);
      }
    }
    const auto& file_id = sender.uploaders[0].file_id;
    if (archives::is_earlier_upload(file_id, student.file_id)) older_.push_back(student.name);
    try {
      entry.change = file_away(student, found);
    } catch (const InputError&) {
      // Its names are to blame if the problem can be written down instead.
      found.problem = {archives::Problem::Kind::refused, upload,
                       "Its files cannot be written under their names. Hand them in with shorter, "
                       "different ones."};
      found.files.clear();
      entry.change = file_away(student, found);
    }
    if (student.earlier.empty()) {
      // A report that came late does not make the bot late.
      student.late =
          sender.late &&
          !found.came_on_time(found.problem ? folder_.files_of(student.name) : found.files);
      student.has_late_files = sender.late && !student.late;
    }
    student.has_no_source = has_no_source;
    student.file_id = file_id;
    if (roster_)
      student.partners = partners_in(paths_of(sender), found.files, owners.ids, roster_->ids);
    student.named_uploaders.clear();
    if (sender.uploaders.size() > 1 || sender.uploaders[0].label != student.name)
      student.named_uploaders = sender.uploaders;
    account_for(std::move(found), entry);
  }

  void add_stray(const archives::Member& member) {
    if (archives::escapes(member.path)) {
      intake_.problems.push_back(
          {{archives::Problem::Kind::refused, member.path,
            "The file's path leads out of the archive, so it was not taken."}});
    } else if (member.kind == archives::Member::Kind::folder) {
      return;
    } else if (archives::lies_in_clutter(member.path)) {
      intake_.passed_over.push_back({member.path, "clutter"});
    } else {
      intake_.problems.push_back({{archives::Problem::Kind::no_student, member.path,
                                   "Its name leaves in doubt whose it is. If it is a bot, put it "
                                   "among the entries, named by the student's ID alone."}});
      if (could_be_a_bot(member.path) && known_.strays.size() < most_strays)
        known_.strays.push_back(member.path);
    }
  }

  Intake finish() {
    forget_renamed_files();
    std::ranges::sort(known_.students, {}, &Student::name);
    write_register(known_, intake_.folder);
    known_.add_strangers(folder_.names());
    std::map<std::string, const Enrolled*> unheard;
    if (roster_) {
      for (const auto& enrolled : roster_->students) unheard[enrolled.id] = &enrolled;
    }

    for (auto student : known_.students) {
      const auto ids = owners_of(student.uploaders()).ids;
      for (const auto& id : ids) {
        student.late |= roster_->student_with_id(id).late;
        unheard.erase(id);
      }
      list(student, ids);
    }
    const auto doubts = doubts_about_absence();
    for (const auto& [id, enrolled] : unheard) {
      const auto who = enrolled->name.empty() ? "" : " by " + printable(enrolled->name);
      intake_.problems.push_back(
          {{archives::Problem::Kind::nothing_handed_in,
            roster_->sheet.origin_of(roster_->row_of(*enrolled)),
            fmt::format("Nothing handed in{}, with the ID {}.{}", who, printable(id), doubts)},
           enrolled->name,
           id});
    }
    if (roster_) {
      intake_.warnings = roster_->warnings;
      warn_of_dropped_zeros(*roster_, known_.claims(), intake_.warnings);
      if (unheard.size() == roster_->students.size()) {
        intake_.warnings.push_back(
            fmt::format("no submission has an ID from the roster's column {}.\nCheck that both are "
                        "of one assignment, or name another column with --id-column.",
                        in_quotes(roster_->headings().at(roster_->id_column))));
      }
    }
    if (!older_.empty()) {
      intake_.warnings.push_back(
          fmt::format("this archive has earlier uploads than the last one had for {}.\nIf it is "
                      "the older archive, take the newer one in again.",
                      printable(listed(older_))));
    }
    if (const auto& places = folder_.displaced(); !places.empty()) {
      intake_.warnings.push_back(
          fmt::format("new submissions take the place of files that you added or edited. Yours are "
                      "now in {}.\nIf one of yours should play, move it back.",
                      listed(places)));
    }
    return std::move(intake_);
  }

 private:
  Owners owners_of(const std::vector<Uploader>& uploaders) const {
    return ownership_ ? ownership_->of(uploaders) : Owners();
  }

  std::vector<std::string> paths_of(const Sender& sender) const {
    std::vector<std::string> paths;
    for (const auto index : sender.members) {
      const auto& path = layout_.addresses[index].value().inner;
      if (!archives::lies_in_clutter(path)) paths.push_back(path);
    }
    return paths;
  }

  // A file whose name had no ID would otherwise be in doubt for ever, after the teacher renames it.
  void forget_renamed_files() {
    if (intake_.system != System::plain) return;
    std::erase_if(known_.students, [&](const Student& student) {
      return student.problem && student.id.empty() && !entries_.contains(student.name) &&
             !folder_.has(student.name) &&
             (student.problem->kind == archives::Problem::Kind::not_on_roster ||
              student.problem->kind == archives::Problem::Kind::no_student);
    });
  }

  // Empty unless a submission could be that of more students than its name says.
  std::string doubts_about_absence() const {
    for (const auto& student : known_.students) {
      const auto owners = owners_of(student.uploaders());
      if (owners.may_be_anybodys && !owners.ids.empty())
        return fmt::format("\nBut {} may be theirs too. {}", in_quotes(student.name), owners.doubt);
    }
    return {};
  }

  // Whether the teacher has put a bot among the entries for these students, under another name.
  bool has_stand_in(const Student& student, const std::set<std::string>& ids) const {
    IdIndex theirs;
    if (!student.id.empty()) theirs.add(student.id);
    return std::ranges::any_of(known_.students, [&](const Student& other) {
      return !other.is_from_intake() && (ids.empty() ? !theirs.find(other.claim()).empty()
                                                     : owners_of(other.uploaders()).ids == ids);
    });
  }

  void account_for(archives::FoundBot found, TakenEntry& entry) {
    if (found.problem && entry.change == Change::kept) {
      for (const auto& file : found.taken) found.passed_over.push_back({file, "not taken"});
    } else {
      entry.files = found.taken;
    }
    std::ranges::move(found.passed_over, std::back_inserter(intake_.passed_over));
  }

  Student& student_for(const Sender& sender, const std::set<std::string>& owners) {
    const auto& uploader = sender.uploaders[0];
    const auto name = file_name_for(uploader.label);
    const auto& id = uploader.id.empty() && owners.size() == 1 ? *owners.begin() : uploader.id;
    auto& students = known_.students;
    const auto is_free = [&](const Student& other) { return !entries_.contains(other.name); };
    // Another member's ID may stand for a team than last time.
    const auto team = teams_.find(owners);
    auto found = std::ranges::find_if(students, [&](const Student& other) {
      return (team != teams_.end() ? other.name == team->second : !id.empty() && other.id == id) &&
             is_free(other);
    });
    if (found == students.end()) {
      found = std::ranges::find_if(students, [&](const Student& other) {
        return other.name == name && (other.id.empty() || id.empty()) && is_free(other);
      });
    }
    if (found == students.end()) {
      found = students.insert(found, {take_unique_name(name, taken_names_)});
    }
    if (!id.empty()) found->id = id;
    return *found;
  }

  std::optional<archives::Problem> absence_from_roster(const Student& student, const Owners& owners,
                                                       const std::string& upload) const {
    if (!roster_ || !owners.ids.empty()) return std::nullopt;
    if (!owners.doubt.empty())
      return archives::Problem{archives::Problem::Kind::no_student, upload, owners.doubt};
    return archives::Problem{
        archives::Problem::Kind::not_on_roster, upload,
        fmt::format("The {} {} is not on the roster.", student.id.empty() ? "name" : "ID",
                    in_quotes(student.claim().text))};
  }

  Change file_away(Student& student, const archives::FoundBot& found) {
    const auto mark = archives::mark_of(found);
    const bool had_entry = folder_.has(student.name);
    if (found.problem) {
      if (student.problem_mark == mark) return take_choice(student, found);
      folder_.set_aside(student.name, found.files);
      student.problem = found.problem;
      student.problem_mark = mark;
      student.earlier = folder_.mark_of_entry(student.name);
      return Change::kept;
    }
    const bool is_same = had_entry && student.bot == mark;
    if (!is_same) folder_.install(student.name, found.files, student.bot);
    if (student.problem) folder_.set_aside(student.name, {});
    student = {student.name, student.id, student.late, mark};
    return is_same ? Change::unchanged : had_entry ? Change::changed : Change::added;
  }

  // What the teacher has done about a problem since it was found.
  Change take_choice(Student& student, const archives::FoundBot& found) {
    const bool had_entry = folder_.has(student.name);
    const auto chosen = found.problem.value().kind == archives::Problem::Kind::two_candidates
                            ? folder_.bot_left_aside(student.name, found.files.size())
                            : std::nullopt;
    if (chosen) {
      folder_.install(student.name, *chosen, student.bot);
      folder_.set_aside(student.name, {});
      student.bot = archives::mark_of({*chosen});
      student.earlier.clear();
      return had_entry ? Change::changed : Change::added;
    }
    // Some registers have only the name of a lone file.
    if (!folder_.mark_of_entry(student.name).starts_with(student.earlier)) student.earlier.clear();
    return Change::kept;
  }

  void list(const Student& student, const std::set<std::string>& owners) {
    const bool has_entry = folder_.has(student.name);
    const std::vector members(owners.begin(), owners.end());
    const auto id = owners.empty() ? student.claim().text : joined(members, ", ");
    if (has_entry) {
      const auto& entry = entries_[student.name];
      intake_.entries.push_back(
          {student.name, id, student.late, entry.change, entry.files, members});
    }
    if (!student.has_open_problem(has_entry) || (!has_entry && has_stand_in(student, owners)))
      return;
    ListedProblem problem{*student.problem, student.name, id};
    if (has_entry) problem.detail += "\nThe entry from before stays in play.";
    if (problem.kind == archives::Problem::Kind::two_candidates) {
      problem.detail += fmt::format("\nTo choose, leave one in {}, and run intake again.",
                                    printable(shell_word(folder_.aside(student.name).string())));
    }
    intake_.problems.push_back(std::move(problem));
  }

  const std::optional<Roster>& roster_;
  const Layout& layout_;
  std::optional<Ownership> ownership_;                  // if there is a roster
  std::map<std::set<std::string>, std::string> teams_;  // earlier entries, by their students
  EntriesFolder folder_;
  Register known_;
  std::set<std::string> taken_names_;  // folded, because some file systems do not tell case
  std::map<std::string, TakenEntry> entries_;
  std::vector<std::string> older_;
  Intake intake_;
};

}  // namespace

Intake take_in(const Survey& survey, const std::filesystem::path& folder,
               const runner::Progress& progress) {
  const auto& addresses = survey.layout.addresses;
  Registrar registrar(survey, folder);
  double done = 0;
  read_submissions(survey.listed, survey.layout, survey.senders,
                   [&](const Sender& sender, archives::FoundBot found) {
                     registrar.take(sender, std::move(found));
                     progress("Reading", ++done, static_cast<double>(survey.senders.size()));
                   });
  for (std::size_t index = 0; index < addresses.size(); ++index) {
    if (!addresses[index]) registrar.add_stray(survey.listed.members[index]);
  }
  return registrar.finish();
}

}  // namespace arena::classroom
