#include "features/classroom/layout.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/file.hpp"
#include "base/words.hpp"
#include "common/archives/limits.hpp"
#include "engine/jail/compile/entry_files.hpp"
#include "engine/jail/compile/folder.hpp"
#include "engine/plugin/file_kind.hpp"

namespace arena::classroom {
namespace {

namespace fs = std::filesystem;
using Parts = std::vector<std::string>;

constexpr std::size_t max_id_length = 64;
constexpr std::size_t max_outer_folders = 8;

bool is_numeric_id(const std::string& word) {
  return is_digits(word) && word.size() <= max_id_length;
}

std::string joined_between(const Parts& parts, std::size_t begin, std::size_t end,
                           const char* separator) {
  return joined({parts.begin() + static_cast<long>(begin), parts.begin() + static_cast<long>(end)},
                separator);
}

// Canvas names a file in one of these ways:
// lastfirst[_LATE]_<user id>_<file id>_<name>
// [LATE_]anon_<id>_[<file id>_]<name>
std::optional<UploadedFile> parse_canvas_name(const std::string& name, const LayoutHints& hints) {
  const auto words = split(name, '_');
  const auto is_late = [&](std::size_t at) { return lower_case(words[at]) == "late"; };
  const auto rest_from = [&](std::size_t at) {
    return joined_between(words, at, words.size(), "_");
  };
  if (const std::size_t at = words.size() > 3 && is_late(0) ? 1 : 0;
      words.size() > at + 2 && words[at] == "anon" && !is_late(at + 1) && !words[at + 1].empty() &&
      words[at + 1].size() <= max_id_length) {
    const bool has_file_id = words.size() > at + 3 && is_digits(words[at + 2]);
    return UploadedFile{{"anon_" + words[at + 1], words[at + 1], has_file_id ? words[at + 2] : ""},
                        rest_from(at + (has_file_id ? 3 : 2)),
                        at == 1};
  }
  // A group's name may end in a number, and a file's name may begin with one. Canvas allows no
  // other number between underscores before the ID, so only two readings are tried.
  std::optional<UploadedFile> best;
  int best_score = -1;
  for (std::size_t at = 1, last = words.size(); at <= last && at + 1 < words.size(); ++at) {
    // Text that the student typed into the browser has no file id.
    const bool is_typed =
        at + 2 == words.size() && (words.back() == "text.html" || words.back() == "link.html");
    if (!is_numeric_id(words[at]) ||
        !(is_typed || (at + 2 < words.size() && is_digits(words[at + 1]))))
      continue;
    last = std::min(last, at + 1);
    const bool late = at > 1 && is_late(at - 1);
    const Uploader reading{joined_between(words, 0, late ? at - 1 : at, "_") + "_" + words[at],
                           words[at], is_typed ? "" : words[at + 1]};
    if (const int score = hints.score_reading(reading); score > best_score) {
      best_score = score;
      best = {reading, rest_from(is_typed ? at + 1 : at + 2), late};
    }
  }
  return best;
}

constexpr std::string_view moodle_marker = "_assignsubmission_";

// Moodle names a file or folder in one of these ways:
// Full Name_<participant id>_assignsubmission_<file or onlinetext>[_[<name>]]
// Group_<group id>_assignsubmission_...
//
// Students who are not in exactly one group share a "Default group". It has no id, so its files
// belong to no student.
std::optional<UploadedFile> parse_moodle_name(const std::string& name) {
  const auto end = name.find(moodle_marker);
  const auto label = name.substr(0, end);
  const auto id = label.substr(label.rfind('_') + 1);
  if (end == std::string::npos || !is_numeric_id(id)) return std::nullopt;
  const auto name_start = name.find('_', end + moodle_marker.size());
  return UploadedFile{{label, id}, name_start == name.npos ? "" : name.substr(name_start + 1)};
}

std::optional<UploadedFile> parse_plain_name(const std::string& name, bool is_a_folder) {
  fs::path stem = is_a_folder ? fs::path(name) : fs::path(name).stem();
  if (!is_a_folder && (extension_of(stem) == ".tar" || plugin::is_source_name(stem)))
    stem = stem.stem();
  if (!is_a_folder && lower_case(stem.string()) == "readme") return std::nullopt;
  UploadedFile file{{stem}, is_a_folder ? "" : name};
  // Only LATE in capitals counts, because "Late" could be somebody's name.
  auto words = split(file.label, '_');
  file.late = words.size() > 1 && std::erase(words, "LATE") > 0;
  file.label = joined(words, "_");
  return file;
}

// The items directly in one folder that could be a student's. Maps each name to whether it is a
// folder.
using FolderListing = std::map<std::string, bool>;

bool is_within(const Parts& parts, const Parts& folder) {
  return parts.size() > folder.size() && std::equal(folder.begin(), folder.end(), parts.begin());
}

FolderListing list_folder(std::span<const archives::Member> members, const Parts& folder,
                          const LayoutHints& hints) {
  FolderListing listing;
  for (const auto& member : members) {
    const auto parts = archives::parts_of_path(member.path);
    if (archives::leaves_folder(member.path) || !is_within(parts, folder) ||
        compile::is_clutter(parts[folder.size()]))
      continue;
    const auto& name = parts[folder.size()];
    const bool is_a_folder =
        parts.size() > folder.size() + 1 || member.kind == archives::Member::Kind::folder;
    if (is_a_folder || could_be_a_bot(name) || compile::is_header(name) ||
        parse_canvas_name(name, hints) || name.find(moodle_marker) != name.npos) {
      listing[name] = is_a_folder;
    }
  }
  return listing;
}

bool is_from_canvas(const FolderListing& listing, const LayoutHints& hints) {
  std::size_t matches = 0;
  std::set<std::string> labels;
  std::set<std::string> ids;
  for (const auto& [name, is_a_folder] : listing) {
    const auto file = parse_canvas_name(name, hints);
    if (!file) continue;
    ++matches;
    labels.insert(file->label);
    ids.insert(file->id);
  }
  // If many names share one ID, the number is something else, as in ann_2026_11_30.c.
  return 2 * matches >= listing.size() && 2 * ids.size() > labels.size();
}

CourseSystem system_of(const FolderListing& listing, const LayoutHints& hints) {
  for (const auto& [name, is_a_folder] : listing) {
    if (name.find(moodle_marker) != name.npos) return CourseSystem::moodle;
  }
  // With groups such as red_1 and blue_1, the ID is the second number. So try that reading too.
  auto by_last_numbers = hints;
  by_last_numbers.score_reading = [&](const Uploader& reading) {
    return hints.score_reading(reading) < 0 ? -1 : static_cast<int>(reading.label.size());
  };
  return is_from_canvas(listing, hints) || is_from_canvas(listing, by_last_numbers)
             ? CourseSystem::canvas
             : CourseSystem::plain;
}

bool is_one_project(const FolderListing& listing) {
  if (listing.empty() || (listing.size() == 1 && !listing.begin()->second)) return true;
  return std::ranges::any_of(listing, [](const auto& item) {
    const auto stem = lower_case(fs::path(item.first).stem().string());
    return stem == "bot" || stem == "main" || stem == "src" || stem == "arena-kit";
  });
}

// Returns the path of the folder that holds the students' files, and the system that named them.
std::pair<Parts, CourseSystem> find_class_folder(std::span<const archives::Member> members,
                                                 const LayoutHints& hints) {
  Parts outer_folders;
  for (;;) {
    const auto listing = list_folder(members, outer_folders, hints);
    const auto system = system_of(listing, hints);
    if (system != CourseSystem::plain) return {outer_folders, system};
    if (!outer_folders.empty() &&
        (hints.is_student(outer_folders.back()) || is_one_project(listing)))
      return {{outer_folders.begin(), outer_folders.end() - 1}, system};
    const bool is_one_folder = listing.size() == 1 && listing.begin()->second;
    if (!is_one_folder || outer_folders.size() == max_outer_folders) return {outer_folders, system};
    outer_folders.push_back(listing.begin()->first);
  }
}

// Returns the folders of a plain archive that stand for sections of the class: they are not named
// after a student, but most items in them are.
std::set<std::string> sections_in(std::span<const archives::Member> members,
                                  const Parts& outer_folders,
                                  const std::function<bool(const std::string&)>& is_student) {
  std::map<std::string, std::set<std::string>> folders;
  for (const auto& member : members) {
    const auto parts = archives::parts_of_path(member.path);
    const auto depth = outer_folders.size();
    if (parts.size() < depth + 2 || !is_within(parts, outer_folders) ||
        archives::is_clutter_path(member.path) ||
        (parts.size() == depth + 2 && !could_be_a_bot(parts.back())))
      continue;
    folders[parts[depth]].insert(parts[depth + 1]);
  }
  std::set<std::string> sections;
  for (const auto& [folder, names] : folders) {
    if (!is_student(folder) && 2 * std::ranges::count_if(names, is_student) > std::ssize(names))
      sections.insert(folder);
  }
  return sections;
}

}  // namespace

Layout layout_of(std::span<const archives::Member> members, const LayoutHints& hints) {
  const auto [outer_folders, system] = find_class_folder(members, hints);
  Layout layout{system, {}};
  const auto sections = system == CourseSystem::plain
                            ? sections_in(members, outer_folders, hints.is_student)
                            : std::set<std::string>();
  for (const auto& member : members) {
    auto& file = layout.files.emplace_back();
    const auto parts = archives::parts_of_path(member.path);
    if (!is_within(parts, outer_folders) ||
        archives::leaves_folder(member.path.substr(0, member.path.find('/', 1)) + "/"))
      continue;
    auto depth = outer_folders.size() + sections.count(parts[outer_folders.size()]);
    // Canvas and Moodle names are recognised at any depth.
    for (; depth < parts.size() && !compile::is_clutter(parts[depth]); ++depth) {
      const auto name = parts[depth].substr(0, archives::max_member_path_length);
      const bool is_a_folder =
          parts.size() > depth + 1 || member.kind == archives::Member::Kind::folder;
      file = system == CourseSystem::canvas   ? parse_canvas_name(name, hints)
             : system == CourseSystem::moodle ? parse_moodle_name(name)
                                              : parse_plain_name(name, is_a_folder);
      if (file) break;
    }
    if (!file) continue;
    file->upload_path = joined_between(parts, 0, depth + 1, "/");
    for (const auto& part : std::span(parts).subspan(depth + 1))
      file->inner_path += (file->inner_path.empty() ? "" : "/") + part;
  }
  return layout;
}

bool could_be_a_bot(const std::string& path) {
  return plugin::is_source_name(path) || plugin::is_library_name(path) ||
         archives::is_archive_name(path);
}

}  // namespace arena::classroom
