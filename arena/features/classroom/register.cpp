#include "features/classroom/register.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/hash.hpp"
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

std::optional<Moment> moment_from_json(const Json& json, const char* key) {
  if (!json.contains(key)) return std::nullopt;
  return Moment(Delay(json.at(key).get<std::uint32_t>()));
}

Arrival arrival_from_json(const Json& json) {
  Arrival arrival{json.at("late"), moment_from_json(json, "time")};
  if (json.contains("delay")) arrival.delay = Delay(json.at("delay").get<std::uint32_t>());
  return arrival;
}

Json arrival_json(const Arrival& arrival) {
  Json json{{"late", arrival.late}};
  if (arrival.time) json["time"] = arrival.time->time_since_epoch().count();
  if (arrival.delay) json["delay"] = arrival.delay->count();
  return json;
}

Version version_from_json(const Json& json) {
  Version version{json.at("bot"), arrival_from_json(json), json.at("file_id"), json.at("commit")};
  // The hash is used as a path.
  if (version.hash.empty() || !bytes_of_hex(version.hash)) throw std::out_of_range("no hash");
  return version;
}

Uploader uploader_from_json(const Json& json) {
  Uploader uploader{json.at("label"), json.at("id"), json.at("file_id")};
  for (const auto& person : json.value("people", Json::array()))
    uploader.people.push_back({person.at("name"), person.at("ids")});
  return uploader;
}

Json submission_json(const SubmissionRecord& submission) {
  auto json = arrival_json(submission.arrival);
  json.update({{"name", submission.name},
               {"id", submission.id},
               {"bot", submission.bot_hash},
               {"file_id", submission.file_id}});
  if (!submission.fingerprint.empty()) json["fingerprint"] = submission.fingerprint;
  if (!submission.commit.empty()) json["commit"] = submission.commit;
  if (submission.is_earlier_version) json["is_earlier_version"] = true;
  if (submission.has_no_source) json["has_no_source"] = true;
  if (submission.has_late_files) json["has_late_files"] = true;
  if (!submission.partners.empty()) json["partners"] = submission.partners;
  for (const auto& [hash, arrival, file_id, commit] : submission.versions) {
    json["versions"]
        .emplace_back(arrival_json(arrival))
        .update({{"bot", hash}, {"file_id", file_id}, {"commit", commit}});
  }
  for (const auto& [label, id, file_id, people] : submission.named_uploaders) {
    auto& uploader =
        json["uploaders"].emplace_back(Json{{"label", label}, {"id", id}, {"file_id", file_id}});
    for (const auto& [name, ids] : people)
      uploader["people"].push_back({{"name", name}, {"ids", ids}});
  }
  if (const auto& problem = submission.problem) {
    json["problem"] = {{"kind", name_of(problem->kind)},
                       {"file", problem->file},
                       {"detail", problem->detail},
                       {"mark", submission.problem_hash},
                       {"earlier", submission.earlier_entry_hash}};
  }
  return json;
}

SubmissionRecord submission_from_json(const Json& json) {
  SubmissionRecord submission{json.at("name"),
                              json.at("id"),
                              arrival_from_json(json),
                              json.at("bot"),
                              json.value("fingerprint", ""),
                              json.value("commit", ""),
                              json.value("is_earlier_version", false)};
  submission.file_id = json.at("file_id");
  for (const auto& one : json.value("versions", Json::array()))
    submission.versions.push_back(version_from_json(one));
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
    submission.named_uploaders.push_back(uploader_from_json(one));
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

std::vector<std::string> SubmissionRecord::known_ids() const {
  std::vector<std::string> ids = {name};
  for (const auto& uploader : uploaders()) {
    if (!uploader.id.empty()) ids.push_back(uploader.id);
    for (const auto& person : uploader.people)
      std::ranges::copy(person.ids, std::back_inserter(ids));
  }
  return ids;
}

void Register::add_manual_entries(const std::set<std::string>& entries) {
  auto unknown = entries;
  for (const auto& submission : submissions) unknown.erase(submission.name);
  for (const auto& name : unknown) submissions.push_back({name});
}

std::vector<IdQuery> Register::id_queries() const {
  std::vector<IdQuery> all;
  all.reserve(submissions.size());
  for (const auto& submission : submissions) {
    const auto first = submission.uploaders()[0];
    std::ranges::move(
        first.people.empty() ? std::vector{submission.id_query()} : first.id_queries(),
        std::back_inserter(all));
  }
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
    records.deadline = moment_from_json(json, "deadline");
    records.terms_of_choice = json.value("terms_of_choice", "");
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
  std::ranges::transform(records.submissions, std::back_inserter(submissions), submission_json);
  Json all{{"format", register_format},
           {"system", name_of(records.system)},
           {"students", submissions},
           {"strays", records.unassigned_files}};
  if (records.deadline) all["deadline"] = records.deadline->time_since_epoch().count();
  if (!records.terms_of_choice.empty()) all["terms_of_choice"] = records.terms_of_choice;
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
