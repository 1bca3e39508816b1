#include "features/classroom/register.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/saved_text.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "engine/admission/fingerprint.hpp"
#include "features/classroom/limits.hpp"

namespace arena::classroom {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

constexpr int register_format = 1;

fs::path register_file(const fs::path& folder) { return folder / intake_folder / "register.json"; }

// None of our own is nested deeper, and the library recurses.
Json parse_shallow(const std::string& text) {
  return Json::parse(text, [](int depth, Json::parse_event_t, Json&) { return depth <= 5; });
}

std::string text_of_json(const Json& json) {
  return json.dump(1, ' ', false, Json::error_handler_t::replace) + "\n";
}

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

OwnPlugin OwnPlugin::at(const fs::path& path, bool is_game) {
  const auto wanted = is_game ? compile::Wanted::game : compile::Wanted::bot;
  return {path, is_game, hex(admission::fingerprint_of({&path, 1}, wanted))};
}

std::string inputs_text(const ContestInputs& inputs, const fs::path& results_folder) {
  const auto from_results = [&](const fs::path& path) {
    std::error_code unreadable;
    return path.empty()
               ? ""
               : fs::relative(fs::absolute(path), fs::absolute(results_folder / "."), unreadable)
                     .string();
  };
  auto own_plugins = Json::array();
  for (const auto& [path, is_game, fingerprint] : inputs.own_plugins) {
    own_plugins.push_back(
        {{"path", from_results(path)}, {"is_game", is_game}, {"fingerprint", fingerprint}});
  }
  return text_of_json({{"configuration", from_results(inputs.configuration)},
                       {"folder", from_results(inputs.folder)},
                       {"register", inputs.register_text},
                       {"has_rubric", inputs.has_rubric},
                       {"own_plugins", own_plugins},
                       {"settings", inputs.settings},
                       {"results_folder", fs::absolute(results_folder / ".").string()}});
}

ContestInputs parse_inputs(const std::string& text, const fs::path& results_folder) try {
  if (text.empty()) return {};
  const auto json = parse_shallow(text);
  const std::string folder = json.at("folder");
  const fs::path earlier_place = json.value("results_folder", "");
  const bool has_moved_alone = !earlier_place.empty() && !is_folder(results_folder / folder) &&
                               is_folder(earlier_place / folder);
  const auto from_here = [&](const std::string& path) {
    std::error_code unreadable;
    const auto& start = has_moved_alone ? earlier_place : results_folder;
    return path.empty() ? fs::path() : fs::proximate(start / path, unreadable);
  };
  ContestInputs inputs{from_here(json.at("configuration")), from_here(folder), json.at("register"),
                       json.at("has_rubric")};
  for (const auto& own : json.value("own_plugins", Json::array()))
    inputs.own_plugins.push_back(
        {from_here(own.at("path")), own.at("is_game"), own.at("fingerprint")});
  inputs.settings = json.value("settings", "");
  return inputs;
} catch (const Json::exception&) {
  throw InputError("the results file is damaged. Play the contest into a new one.");
}

std::string moved_inputs(const std::string& text, const fs::path& from, const fs::path& to) {
  return text.empty() ? text : inputs_text(parse_inputs(text, from), to);
}

}  // namespace arena::classroom
