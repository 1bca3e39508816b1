#include "classroom/intake.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "classroom/entries_folder.hpp"
#include "classroom/limits.hpp"
#include "classroom/survey.hpp"
#include "classroom/versions.hpp"
#include "compile/folder.hpp"

namespace arena::classroom {
namespace {

class Registrar {
 public:
  Registrar(const IntakeOrder& order, const Survey& survey)
      : roster_(survey.roster),
        folder_(order.into, survey.listed.unpacker),
        known_(parse_register(register_text_in(order.into), "")),
        intake_{order.into, survey.layout.system} {
    known_.strays.clear();
    known_.system = std::max(known_.system, survey.layout.system);
    for (const auto& student : known_.students) taken_names_.insert(folded(student.name));
  }

  void take(const Sender& sender, FoundBot found, const std::string& upload) {
    auto& student = student_for(sender);
    auto& entry = entries_[student.name];
    if (auto problem = absence_from_roster(student, upload)) {
      const auto mark = mark_of(found);
      found.problem = problem;
      // Taken before, as with the roster of another section.
      if (mark == (student.problem ? student.problem_mark : student.bot)) {
        intake_.problems.push_back({*problem, student.name, student.claim().text});
        return account_for(std::move(found), entry);
      }
    }
    if (is_earlier_upload(sender.file_id, student.file_id)) older_.push_back(student.name);
    try {
      entry.change = file_away(student, found);
    } catch (const InputError&) {
      // Its names are to blame if the problem can be written down instead.
      found.problem = {Problem::Kind::refused, upload,
                       "Its files cannot be written under their names. Hand them in with shorter, "
                       "different ones."};
      found.files.clear();
      entry.change = file_away(student, found);
    }
    if (student.earlier.empty()) student.late = sender.late;
    student.file_id = sender.file_id;
    account_for(std::move(found), entry);
  }

  void add_stray(const Member& member) {
    if (escapes(member.path)) {
      intake_.problems.push_back(
          {{Problem::Kind::refused, member.path,
            "The file's path leads out of the archive, so it was not taken."}});
    } else if (member.kind == Member::Kind::folder) {
      return;
    } else if (lies_in_clutter(member.path)) {
      intake_.passed_over.push_back({member.path, "clutter"});
    } else {
      intake_.problems.push_back({{Problem::Kind::no_student, member.path,
                                   "Its name leaves in doubt whose it is. If it is a bot, put it "
                                   "among the entries, named by the student's ID alone."}});
      if (could_be_a_bot(member.path) && known_.strays.size() < most_strays)
        known_.strays.push_back(member.path);
    }
  }

  Intake finish() {
    std::ranges::sort(known_.students, {}, &Student::name);
    write_register(known_, intake_.folder);
    known_.add_strangers(folder_.names());
    std::map<std::string, const Enrolled*> unheard;
    for (const auto& enrolled :
         roster_ ? std::span(roster_->students) : std::span<const Enrolled>())
      unheard[enrolled.id] = &enrolled;
    const auto everybody = unheard;
    for (auto student : known_.students) {
      if (const auto ids = roster_ ? roster_->ids.find(student.claim()) : std::set<std::string>();
          ids.size() == 1) {
        if (student.id.empty()) student.id = *ids.begin();
        student.late |= everybody.at(*ids.begin())->late;
        unheard.erase(*ids.begin());
      }
      list(student);
    }
    for (const auto& [id, enrolled] : unheard) {
      const auto who = enrolled->name.empty() ? "" : " by " + printable(enrolled->name);
      intake_.problems.push_back(
          {{Problem::Kind::nothing_handed_in, roster_->sheet.origin_of(roster_->row_of(*enrolled)),
            "Nothing handed in" + who + ", with the ID " + printable(id) + "."},
           enrolled->name,
           id});
    }
    if (roster_) {
      intake_.warnings = roster_->warnings;
      warn_of_dropped_zeros(*roster_, known_.claims(), intake_.warnings);
      if (unheard.size() == everybody.size()) {
        intake_.warnings.push_back(
            "no submission has an ID from the roster's column " +
            in_quotes(roster_->headings().at(roster_->id_column)) +
            ".\nCheck that both are of one assignment, or name another column with --id-column.");
      }
    }
    if (!older_.empty()) {
      intake_.warnings.push_back("this archive has earlier uploads than the last one had for " +
                                 printable(listed(older_)) +
                                 ".\nIf it is the older archive, take the newer one in again.");
    }
    return std::move(intake_);
  }

 private:
  void account_for(FoundBot found, TakenEntry& entry) {
    if (found.problem && entry.change == Change::kept) {
      for (const auto& file : found.taken) found.passed_over.push_back({file, "not taken"});
    } else {
      entry.files = found.taken;
    }
    std::ranges::move(found.passed_over, std::back_inserter(intake_.passed_over));
  }

  Student& student_for(const Sender& sender) {
    const auto name = file_name_for(sender.label);
    auto& students = known_.students;
    auto found =
        sender.id.empty() ? students.end() : std::ranges::find(students, sender.id, &Student::id);
    if (found == students.end()) {
      found = std::ranges::find_if(students, [&](const Student& other) {
        return other.name == name && (other.id.empty() || sender.id.empty()) &&
               !entries_.contains(name);
      });
    }
    if (found == students.end()) {
      auto unique = name;
      for (int number = 2; !taken_names_.insert(folded(unique)).second; ++number)
        unique = name + "#" + std::to_string(number);
      found = students.insert(found, {unique});
    }
    if (!sender.id.empty()) found->id = sender.id;
    return *found;
  }

  std::optional<Problem> absence_from_roster(const Student& student,
                                             const std::string& upload) const {
    if (!roster_) return std::nullopt;
    const auto found = roster_->ids.find(student.claim());
    if (found.size() == 1) return std::nullopt;
    const auto who = in_quotes(student.claim().text);
    return Problem{
        Problem::Kind::not_on_roster, upload,
        found.empty()
            ? (student.id.empty() ? "The name " : "The ID ") + who + " is not on the roster."
            : "The name " + who + " holds several IDs from the roster: " +
                  printable(listed({found.begin(), found.end()})) + ". Rename the file."};
  }

  Change file_away(Student& student, const FoundBot& found) {
    const auto mark = mark_of(found);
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
    if (!is_same) folder_.install(student.name, found.files);
    if (student.problem) folder_.set_aside(student.name, {});
    student = {student.name, student.id, student.late, mark};
    return is_same ? Change::unchanged : had_entry ? Change::changed : Change::added;
  }

  // What the teacher has done about a problem since it was found.
  Change take_choice(Student& student, const FoundBot& found) {
    const bool had_entry = folder_.has(student.name);
    const auto chosen = found.problem.value().kind == Problem::Kind::two_candidates
                            ? folder_.bot_left_aside(student.name, found.files.size())
                            : std::nullopt;
    if (chosen) {
      folder_.install(student.name, *chosen);
      folder_.set_aside(student.name, {});
      student.earlier.clear();
      return had_entry ? Change::changed : Change::added;
    }
    if (!student.earlier.empty() && student.earlier != folder_.mark_of_entry(student.name))
      student.earlier.clear();
    return Change::kept;
  }

  void list(const Student& student) {
    const bool has_entry = folder_.has(student.name);
    const auto& id = student.claim().text;
    if (has_entry) {
      const auto& entry = entries_[student.name];
      intake_.entries.push_back({student.name, id, student.late, entry.change, entry.files});
    }
    if (!student.has_open_problem(has_entry)) return;
    ListedProblem problem{*student.problem, student.name, id};
    if (has_entry) problem.detail += "\nThe entry from before stays in play.";
    if (problem.kind == Problem::Kind::two_candidates) {
      problem.detail += "\nTo choose, leave one in " +
                        printable(shell_word(folder_.aside(student.name).string())) +
                        ", and run intake again.";
    }
    intake_.problems.push_back(std::move(problem));
  }

  const std::optional<Roster>& roster_;
  EntriesFolder folder_;
  Register known_;
  std::set<std::string> taken_names_;  // folded, because some file systems do not tell case
  std::map<std::string, TakenEntry> entries_;
  std::vector<std::string> older_;
  Intake intake_;
};

}  // namespace

Intake take_in(const IntakeOrder& order, const admission::Catalogue& catalogue,
               const run::Progress& progress) {
  const auto survey =
      survey_of(order, parse_register(register_text_in(order.into), ""), catalogue.unpacker());
  const auto& addresses = survey.layout.addresses;
  Registrar registrar(order, survey);
  double done = 0;
  read_submissions(
      survey.listed, survey.layout, survey.senders, [&](const Sender& sender, FoundBot found) {
        registrar.take(sender, std::move(found), addresses[sender.members[0]].value().upload);
        progress("Reading", ++done, static_cast<double>(survey.senders.size()));
      });
  for (std::size_t index = 0; index < addresses.size(); ++index) {
    if (!addresses[index]) registrar.add_stray(survey.listed.members[index]);
  }
  return registrar.finish();
}

std::string file_name_for(const std::string& label) {
  constexpr std::size_t longest = 120;
  auto name = printable(label);
  std::ranges::replace_if(
      name,
      [](char sign) {
        return std::string_view("/\\:*?\"<>|").find(sign) != std::string_view::npos;
      },
      '_');
  name.erase(0, name.find_first_not_of(".- "));
  // The end stays, because the ID is there.
  while (name.size() > longest || valid_utf8_length(name) < name.size())
    name.erase(0, std::max<std::size_t>(1, name.size() - std::min(name.size(), longest)));
  name.erase(name.find_last_not_of(". ") + 1);
  return name.empty() || compile::is_clutter(name) ? "entry" + name : name;
}

}  // namespace arena::classroom
