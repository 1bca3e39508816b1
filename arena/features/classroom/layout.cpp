#include "features/classroom/layout.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/file.hpp"
#include "base/words.hpp"
#include "engine/jail/compile/entry_files.hpp"
#include "engine/jail/compile/folder.hpp"
#include "engine/plugin/file_kind.hpp"
#include "features/classroom/ids.hpp"
#include "features/classroom/limits.hpp"

namespace arena::classroom {
namespace {

namespace fs = std::filesystem;
using Parts = std::vector<std::string>;

constexpr std::size_t longest_id = 64;
constexpr std::size_t most_wrappers = 8;

bool is_numeric_id(const std::string& word) { return is_digits(word) && word.size() <= longest_id; }

std::string joined_between(const Parts& parts, std::size_t begin, std::size_t end,
                           const char* separator) {
  return joined({parts.begin() + static_cast<long>(begin), parts.begin() + static_cast<long>(end)},
                separator);
}

// lastfirst[_LATE]_<user id>_<file id>_<name>, or [LATE_]anon_<id>_[<file id>_]<name>
std::optional<Address> canvas_address(const std::string& name, const Hints& hints) {
  const auto words = split(name, '_');
  const auto is_late = [&](std::size_t at) { return lower_case(words[at]) == "late"; };
  const auto rest_from = [&](std::size_t at) {
    return joined_between(words, at, words.size(), "_");
  };
  if (const std::size_t at = words.size() > 3 && is_late(0) ? 1 : 0;
      words.size() > at + 2 && words[at] == "anon" && !is_late(at + 1) && !words[at + 1].empty() &&
      words[at + 1].size() <= longest_id) {
    const bool has_file_id = words.size() > at + 3 && is_digits(words[at + 2]);
    return Address{"anon_" + words[at + 1],
                   words[at + 1],
                   at == 1,
                   "",
                   rest_from(at + (has_file_id ? 3 : 2)),
                   has_file_id ? words[at + 2] : ""};
  }
  // A group's name may end in a number, and a file's may begin with one. Canvas leaves no other
  // number between underscores before the ID.
  std::optional<Address> best;
  int best_fit = -1;
  for (std::size_t at = 1, last = words.size(); at <= last && at + 1 < words.size(); ++at) {
    // What was typed into the browser has no file id.
    const bool is_typed =
        at + 2 == words.size() && (words.back() == "text.html" || words.back() == "link.html");
    if (!is_numeric_id(words[at]) ||
        !(is_typed || (at + 2 < words.size() && is_digits(words[at + 1]))))
      continue;
    last = std::min(last, at + 1);
    const bool late = at > 1 && is_late(at - 1);
    Address address{joined_between(words, 0, late ? at - 1 : at, "_") + "_" + words[at],
                    words[at],
                    late,
                    "",
                    rest_from(is_typed ? at + 1 : at + 2),
                    is_typed ? "" : words[at + 1]};
    if (const int fit = hints.fit_of(address.uploader()); fit > best_fit) {
      best_fit = fit;
      best = std::move(address);
    }
  }
  return best;
}

constexpr std::string_view moodle_mark = "_assignsubmission_";

// Full Name_<participant id>_assignsubmission_<file or onlinetext>[_[<name>]], or Group_<group
// id>_… The "Default group" of all who are in no one group has no id, and is nobody's.
std::optional<Address> moodle_address(const std::string& name) {
  const auto end = name.find(moodle_mark);
  const auto label = name.substr(0, end);
  const auto id = label.substr(label.rfind('_') + 1);
  if (end == std::string::npos || !is_numeric_id(id)) return std::nullopt;
  const auto own = name.find('_', end + moodle_mark.size());
  return Address{label, id, false, "", own == std::string::npos ? "" : name.substr(own + 1)};
}

std::optional<Address> plain_address(const std::string& name, bool is_a_folder) {
  fs::path stem = is_a_folder ? fs::path(name) : fs::path(name).stem();
  if (!is_a_folder && (extension_of(stem) == ".tar" || plugin::is_source_name(stem)))
    stem = stem.stem();
  if (!is_a_folder && lower_case(stem.string()) == "readme") return std::nullopt;
  Address address{stem, "", false, "", is_a_folder ? "" : name};
  // In capitals only: it could be somebody's name.
  auto words = split(address.label, '_');
  address.late = words.size() > 1 && std::erase(words, "LATE") > 0;
  address.label = joined(words, "_");
  return address;
}

// What lies directly in one folder, and could be a student's: by name, whether it is a folder.
using Level = std::map<std::string, bool>;

bool is_within(const Parts& parts, const Parts& folder) {
  return parts.size() > folder.size() && std::equal(folder.begin(), folder.end(), parts.begin());
}

Level level_of(std::span<const archives::Member> members, const Parts& folder, const Hints& hints) {
  Level level;
  for (const auto& member : members) {
    const auto parts = archives::parts_of_path(member.path);
    if (archives::escapes(member.path) || !is_within(parts, folder) ||
        compile::is_clutter(parts[folder.size()]))
      continue;
    const auto& name = parts[folder.size()];
    const bool is_a_folder =
        parts.size() > folder.size() + 1 || member.kind == archives::Member::Kind::folder;
    if (is_a_folder || could_be_a_bot(name) || compile::is_header(name) ||
        canvas_address(name, hints) || name.find(moodle_mark) != name.npos) {
      level[name] = is_a_folder;
    }
  }
  return level;
}

bool is_from_canvas(const Level& level, const Hints& hints) {
  std::size_t fitting = 0;
  std::set<std::string> labels;
  std::set<std::string> ids;
  for (const auto& [name, is_a_folder] : level) {
    const auto address = canvas_address(name, hints);
    if (!address) continue;
    ++fitting;
    labels.insert(address->label);
    ids.insert(address->id);
  }
  // Many names with one ID are such as ann_2026_11_30.c.
  return 2 * fitting >= level.size() && 2 * ids.size() > labels.size();
}

System system_of(const Level& level, const Hints& hints) {
  for (const auto& [name, is_a_folder] : level) {
    if (name.find(moodle_mark) != name.npos) return System::moodle;
  }
  // Groups such as red_1 and blue_1 have the ID after that number.
  auto by_last_numbers = hints;
  by_last_numbers.fit_of = [&](const Uploader& reading) {
    return hints.fit_of(reading) < 0 ? -1 : static_cast<int>(reading.label.size());
  };
  return is_from_canvas(level, hints) || is_from_canvas(level, by_last_numbers) ? System::canvas
                                                                                : System::plain;
}

bool is_one_project(const Level& level) {
  if (level.empty() || (level.size() == 1 && !level.begin()->second)) return true;
  return std::ranges::any_of(level, [](const auto& item) {
    const auto stem = lower_case(fs::path(item.first).stem().string());
    return stem == "bot" || stem == "main" || stem == "src" || stem == "arena-kit";
  });
}

// The folders around the whole class, and the system that named what is in them.
std::pair<Parts, System> find_class(std::span<const archives::Member> members, const Hints& hints) {
  Parts wrapper;
  auto level = level_of(members, wrapper, hints);
  while (system_of(level, hints) == System::plain && level.size() == 1 && level.begin()->second &&
         wrapper.size() < most_wrappers) {
    wrapper.push_back(level.begin()->first);
    level = level_of(members, wrapper, hints);
    if (system_of(level, hints) == System::plain &&
        (hints.is_student(wrapper.back()) || is_one_project(level))) {
      wrapper.pop_back();
      return {wrapper, System::plain};
    }
  }
  return {wrapper, system_of(level, hints)};
}

// The folders of a plain archive that are nobody's, and hold students' files.
std::set<std::string> sections_in(std::span<const archives::Member> members, const Parts& wrapper,
                                  const std::function<bool(const std::string&)>& is_student) {
  std::map<std::string, std::set<std::string>> folders;
  for (const auto& member : members) {
    const auto parts = archives::parts_of_path(member.path);
    const auto depth = wrapper.size();
    if (parts.size() < depth + 2 || !is_within(parts, wrapper) ||
        archives::lies_in_clutter(member.path) ||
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

Layout layout_of(std::span<const archives::Member> members, const Hints& hints) {
  const auto [wrapper, system] = find_class(members, hints);
  Layout layout{system, {}};
  const auto sections = system == System::plain ? sections_in(members, wrapper, hints.is_student)
                                                : std::set<std::string>();
  for (const auto& member : members) {
    auto& address = layout.addresses.emplace_back();
    const auto parts = archives::parts_of_path(member.path);
    if (!is_within(parts, wrapper) ||
        archives::escapes(member.path.substr(0, member.path.find('/', 1)) + "/"))
      continue;
    auto depth = wrapper.size() + sections.count(parts[wrapper.size()]);
    // A system's names are known in any folder.
    for (; depth < parts.size() && !compile::is_clutter(parts[depth]); ++depth) {
      const auto name = parts[depth].substr(0, archives::longest_member_path);
      const bool is_a_folder =
          parts.size() > depth + 1 || member.kind == archives::Member::Kind::folder;
      address = system == System::canvas   ? canvas_address(name, hints)
                : system == System::moodle ? moodle_address(name)
                                           : plain_address(name, is_a_folder);
      if (address) break;
    }
    if (!address) continue;
    address->upload = joined_between(parts, 0, depth + 1, "/");
    for (const auto& part : std::span(parts).subspan(depth + 1))
      address->inner += (address->inner.empty() ? "" : "/") + part;
  }
  return layout;
}

bool could_be_a_bot(const std::string& path) {
  return plugin::is_source_name(path) || plugin::is_library_name(path) ||
         archives::is_archive_name(path);
}

}  // namespace arena::classroom
