#include "features/classroom/register.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/saved_text.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "features/classroom/limits.hpp"
#include "features/classroom/stored_json.hpp"

namespace arena::classroom {
namespace {

namespace fs = std::filesystem;

constexpr int register_format = 1;

fs::path register_file(const fs::path& folder) { return folder / intake_folder / "register.json"; }

template <class Enumeration, class Names>
Enumeration enumerated(const Json& name, const Names& names) {
  const auto found = std::ranges::find(names, name.get<std::string>());
  if (found == names.end()) throw std::out_of_range("an unknown name");
  return static_cast<Enumeration>(found - names.begin());
}

Student student_of(const Json& json) {
  Student student{json.at("name"), json.at("id"), json.at("late"), json.at("bot"),
                  json.at("file_id")};
  // Files are written and moved under this name.
  if (student.name.empty() || student.name.starts_with('.') ||
      student.name.find_first_of(std::string("/\0", 2)) != std::string::npos ||
      !(student.file_id.empty() || is_digits(student.file_id))) {
    throw std::out_of_range("no name of an entry");
  }
  student.has_no_source = json.value("has_no_source", false);
  student.has_late_files = json.value("has_late_files", false);
  student.partners = json.value("partners", std::set<std::string>());
  for (const auto& one : json.value("uploaders", Json::array()))
    student.named_uploaders.push_back({one.at("label"), one.at("id"), one.at("file_id")});
  if (!json.contains("problem")) return student;
  const auto& problem = json.at("problem");
  student.problem = {
      enumerated<archives::Problem::Kind>(problem.at("kind"), archives::problem_names),
      problem.at("file"), problem.at("detail")};
  student.problem_mark = problem.at("mark");
  student.earlier = problem.at("earlier");
  return student;
}

}  // namespace

void Register::add_strangers(const std::set<std::string>& entries) {
  auto strangers = entries;
  for (const auto& student : students) strangers.erase(student.name);
  for (const auto& name : strangers) students.push_back({name});
}

std::vector<Claim> Register::claims() const {
  std::vector<Claim> all;
  all.reserve(students.size());
  for (const auto& student : students) all.push_back(student.claim());
  return all;
}

std::vector<Uploader> Register::uploaders() const {
  std::vector<Uploader> all;
  for (const auto& student : students)
    std::ranges::move(student.uploaders(), std::back_inserter(all));
  return all;
}

std::string register_text_in(const fs::path& folder) {
  const auto file = register_file(folder);
  if (std::error_code unreadable; !fs::exists(file, unreadable)) return {};
  const auto origin = printable(file.string());
  auto text =
      decode_saved_text(at_origin(origin, [&] { return read_file(file, largest_roster); }), origin);
  parse_register(text, origin);
  return text;
}

Register parse_register(const std::string& text, const std::string& origin) {
  if (text.empty()) return {};
  try {
    const auto json = parse_shallow(text);
    if (json.at("format").get<int>() > register_format)
      throw InputError(origin, "a later release of the arena wrote it. Use that one.");
    Register known{enumerated<System>(json.at("system"), system_names)};
    for (const auto& student : json.at("students")) known.students.push_back(student_of(student));
    known.strays = json.at("strays");
    if (json.contains("groups")) {
      const auto& groups = json.at("groups");
      known.groups = {groups.at("by_student"), groups.at("are_teams"),
                      groups.at("are_from_canvas")};
    }
    return known;
  } catch (const Json::exception&) {
  } catch (const std::out_of_range&) {
  }
  throw InputError(origin,
                   "the register of students is damaged. Remove it, and run `arena intake` again.");
}

Register read_register(const fs::path& folder) {
  return parse_register(register_text_in(folder), "");
}

void write_register(const Register& known, const fs::path& folder) {
  auto students = Json::array();
  for (const auto& student : known.students) {
    auto& json = students.emplace_back(Json{{"name", student.name},
                                            {"id", student.id},
                                            {"late", student.late},
                                            {"bot", student.bot},
                                            {"file_id", student.file_id}});
    if (student.has_no_source) json["has_no_source"] = true;
    if (student.has_late_files) json["has_late_files"] = true;
    if (!student.partners.empty()) json["partners"] = student.partners;
    for (const auto& [label, id, file_id] : student.named_uploaders)
      json["uploaders"].push_back({{"label", label}, {"id", id}, {"file_id", file_id}});
    if (const auto& problem = student.problem) {
      json["problem"] = {{"kind", name_of(problem->kind)},
                         {"file", problem->file},
                         {"detail", problem->detail},
                         {"mark", student.problem_mark},
                         {"earlier", student.earlier}};
    }
  }
  Json all{{"format", register_format},
           {"system", name_of(known.system)},
           {"students", students},
           {"strays", known.strays}};
  if (!known.groups.empty()) {
    all["groups"] = {{"by_student", known.groups.by_student},
                     {"are_teams", known.groups.are_teams},
                     {"are_from_canvas", known.groups.are_from_canvas}};
  }
  const auto text = text_of_json(all);
  const auto file = register_file(folder);
  if (text != register_text_in(folder))
    at_origin(printable(file.string()), [&] { replace_file(file, text); });
}

}  // namespace arena::classroom
