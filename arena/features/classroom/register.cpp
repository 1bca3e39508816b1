#include "features/classroom/register.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/saved_text.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "features/classroom/stored_json.hpp"

namespace arena::classroom {
namespace {

namespace fs = std::filesystem;

constexpr int register_format = 1;
constexpr std::uint64_t max_register_size = 16 * mebibyte;

fs::path register_file(const fs::path& folder) { return folder / intake_folder / "register.json"; }

template <class Enumeration, class Names>
Enumeration enum_from_json(const Json& name, const Names& names) {
  const auto found = std::ranges::find(names, name.get<std::string>());
  if (found == names.end()) throw std::out_of_range("an unknown name");
  return static_cast<Enumeration>(found - names.begin());
}

SubmissionRecord submission_from_json(const Json& json) {
  SubmissionRecord submission{json.at("name"), json.at("id"), json.at("late"), json.at("bot"),
                              json.at("file_id")};
  // The name is used as a path, so it must not lead out of the folder.
  if (submission.name.empty() || submission.name.starts_with('.') ||
      submission.name.find_first_of(std::string("/\0", 2)) != std::string::npos ||
      !(submission.file_id.empty() || is_digits(submission.file_id))) {
    throw std::out_of_range("no name of an entry");
  }
  submission.has_no_source = json.value("has_no_source", false);
  submission.has_late_files = json.value("has_late_files", false);
  submission.partners = json.value("partners", std::set<std::string>());
  for (const auto& one : json.value("uploaders", Json::array()))
    submission.named_uploaders.push_back({one.at("label"), one.at("id"), one.at("file_id")});
  if (!json.contains("problem")) return submission;
  const auto& problem = json.at("problem");
  submission.problem = {
      enum_from_json<archives::Problem::Kind>(problem.at("kind"), archives::problem_names),
      problem.at("file"), problem.at("detail")};
  submission.problem_hash = problem.at("mark");
  submission.earlier_entry_hash = problem.at("earlier");
  return submission;
}

}  // namespace

void Register::add_manual_entries(const std::set<std::string>& entries) {
  auto unknown = entries;
  for (const auto& submission : submissions) unknown.erase(submission.name);
  for (const auto& name : unknown) submissions.push_back({name});
}

std::vector<IdQuery> Register::id_queries() const {
  std::vector<IdQuery> all;
  all.reserve(submissions.size());
  for (const auto& submission : submissions) all.push_back(submission.id_query());
  return all;
}

std::vector<Uploader> Register::uploaders() const {
  std::vector<Uploader> all;
  for (const auto& submission : submissions)
    std::ranges::move(submission.uploaders(), std::back_inserter(all));
  return all;
}

std::string register_text_in(const fs::path& folder) {
  const auto file = register_file(folder);
  if (std::error_code unreadable; !fs::exists(file, unreadable)) return {};
  const auto origin = printable(file.string());
  auto text = decode_saved_text(
      at_origin(origin, [&] { return read_file(file, max_register_size); }), origin);
  parse_register(text, origin);
  return text;
}

Register parse_register(const std::string& text, const std::string& origin) {
  if (text.empty()) return {};
  try {
    const auto json = parse_shallow(text);
    if (json.at("format").get<int>() > register_format)
      throw InputError(origin, "a later release of the arena wrote it. Use that one.");
    Register records{enum_from_json<CourseSystem>(json.at("system"), system_names)};
    for (const auto& submission : json.at("students"))
      records.submissions.push_back(submission_from_json(submission));
    records.unassigned_files = json.at("strays");
    if (json.contains("groups")) {
      const auto& groups = json.at("groups");
      records.groups = {groups.at("by_student"), groups.at("are_teams"),
                        groups.at("are_from_canvas")};
    }
    return records;
  } catch (const Json::exception&) {
  } catch (const std::out_of_range&) {
  }
  throw InputError(origin,
                   "the register of students is damaged. Remove it, and run `arena intake` again.");
}

Register read_register(const fs::path& folder) {
  return parse_register(register_text_in(folder), "");
}

void write_register(const Register& records, const fs::path& folder) {
  auto submissions = Json::array();
  for (const auto& submission : records.submissions) {
    auto& json = submissions.emplace_back(Json{{"name", submission.name},
                                               {"id", submission.id},
                                               {"late", submission.late},
                                               {"bot", submission.bot_hash},
                                               {"file_id", submission.file_id}});
    if (submission.has_no_source) json["has_no_source"] = true;
    if (submission.has_late_files) json["has_late_files"] = true;
    if (!submission.partners.empty()) json["partners"] = submission.partners;
    for (const auto& [label, id, file_id] : submission.named_uploaders)
      json["uploaders"].push_back({{"label", label}, {"id", id}, {"file_id", file_id}});
    if (const auto& problem = submission.problem) {
      json["problem"] = {{"kind", name_of(problem->kind)},
                         {"file", problem->file},
                         {"detail", problem->detail},
                         {"mark", submission.problem_hash},
                         {"earlier", submission.earlier_entry_hash}};
    }
  }
  Json all{{"format", register_format},
           {"system", name_of(records.system)},
           {"students", submissions},
           {"strays", records.unassigned_files}};
  if (!records.groups.empty()) {
    all["groups"] = {{"by_student", records.groups.by_student},
                     {"are_teams", records.groups.are_teams},
                     {"are_from_canvas", records.groups.are_from_canvas}};
  }
  const auto text = stored_text(all);
  const auto file = register_file(folder);
  if (text != register_text_in(folder))
    at_origin(printable(file.string()), [&] { replace_file(file, text); });
}

}  // namespace arena::classroom
