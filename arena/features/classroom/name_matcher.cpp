#include "features/classroom/name_matcher.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/erase.hpp>

#include "base/unicode.hpp"
#include "base/words.hpp"
#include "features/classroom/names.hpp"

namespace arena::classroom {
namespace {

// A small number after one of these words, as in hw_2, is not a student's ID.
constexpr std::string_view counting_words =
    "hw|homework|assignment|lab|project|exercise|ex|task|part|week|v|version|attempt|try";
constexpr std::string_view team_words = "team|group";
constexpr std::string_view filler_words = "and|bot|final|main|master|submission|arena|contest";

bool is_short_number(const std::string& id) { return is_digits(id) && id.size() <= 2; }

// Returns whether a short ID could be another kind of number, such as the 2 in hw_2 or in
// team_2_1011, or the 11 in 2026_11_30.
bool could_count_something_else(const IdsInName& name) {
  const auto length_of = [](const IdsInName::Match& match) { return match.id.size(); };
  const auto max_length = length_of(std::ranges::max(name.matches, {}, length_of));
  const bool has_year = std::ranges::any_of(name.other_words, [](const auto& word) {
    return is_digits(word) && word.size() == 4 && word.starts_with("20");
  });
  return std::ranges::any_of(name.matches, [&](const IdsInName::Match& match) {
    return is_short_number(match.id) &&
           (max_length >= match.id.size() + 2 || (has_year && name.matches.size() > 1) ||
            is_one_of(match.word_before, counting_words) ||
            (name.matches.size() == 1 && is_one_of(match.word_before, team_words)));
  });
}

// A year can equal an ID, and so can a time or a file name after a date. So the name is cut at its
// dates, and only the first part that has IDs counts.
std::set<std::string> ids_apart_from_dates(const std::string& label, const IdIndex& ids) {
  for (const auto& part : parts_between_dates(label)) {
    if (auto found = ids.find({part}); !found.empty()) return found;
  }
  return {};
}

// Turns "team01" into "team" and "1", so that it matches the group "Team 1".
std::vector<std::string> with_plain_team_numbers(const std::vector<std::string>& words) {
  std::vector<std::string> plain;
  for (auto word : words) {
    const auto number = word.find_first_of("0123456789");
    if (number != word.npos && is_one_of(word.substr(0, number), team_words)) {
      plain.push_back(word.substr(0, number));
      word.erase(0, number);
    }
    if (is_digits(word) && !plain.empty() && is_one_of(plain.back(), team_words))
      word.erase(0, std::min(word.find_first_not_of('0'), word.size() - 1));
    plain.push_back(word);
  }
  return plain;
}

}  // namespace

std::string without_last_number(const std::string& label) {
  const auto end = label.rfind('_');
  return end != label.npos && is_digits(label.substr(end + 1)) ? label.substr(0, end) : label;
}

Owners uncertain(Owners owners, std::string doubt) {
  owners.possible_ids.merge(owners.ids);
  return {{}, std::move(owners.possible_ids), true, std::move(doubt)};
}

NameMatcher::NameMatcher(const Roster& roster, CourseSystem system,
                         const std::vector<Uploader>& uploaders)
    : roster_(roster), system_(system) {
  for (const auto& student : roster.students) {
    for (const auto& word : words_of_name(student.name)) {
      if (word.size() > 1 && !has_digit(word)) ids_by_name_word_[word].insert(student.id);
    }
    for (const auto& group : roster_.groups.of(student.id)) {
      ids_by_group_[group].insert(student.id);
      groups_by_letters_[letters_of(group)].insert(group);
    }
  }
  std::map<std::string, std::set<std::string>> labels;  // by their words
  std::set<std::string> all_labels;
  for (const auto& uploader : uploaders) {
    all_labels.insert(uploader.label);
    for (const auto& word : words_of_name(uploader.label)) labels[word].insert(uploader.label);
  }
  for (const auto& [word, having] : labels) {
    if (having.size() > 1 && 2 * having.size() >= all_labels.size()) common_words_.insert(word);
  }
}

int NameMatcher::score_reading(const Uploader& reading) const {
  const auto match = match_name(reading);
  if (id_on_roster(reading.id).empty()) return match.group.empty() ? 0 : 2;
  if (match.owners.ids.empty()) return 1;
  return match.is_unknown ? 2 : 3;
}

NameMatch NameMatcher::match_name(const Uploader& uploader) const {
  if (!uploader.people.empty()) {
    auto match = match_people(uploader.people);
    if (system_ == CourseSystem::gradescope || !match.owners.ids.empty()) return match;
  }
  const auto ending = "_" + uploader.id;
  if ((system_ != CourseSystem::canvas && system_ != CourseSystem::moodle) || uploader.id.empty() ||
      !uploader.label.ends_with(ending))
    return match_plain_name(uploader);
  const auto name = uploader.label.substr(0, uploader.label.size() - ending.size());
  return system_ == CourseSystem::canvas ? match_canvas_name(name, uploader)
                                         : match_moodle_name(name, uploader);
}

NameMatch NameMatcher::match_people(const std::vector<Person>& people) const {
  NameMatch match;
  for (const auto& person : people) {
    auto found = roster_.ids.find(person.id_query());
    if (found.empty()) match.owners.possible_ids.merge(namesakes_of(person.name));
    match.owners.ids.merge(found);
  }
  return match;
}

// Canvas names a group's file with the group's name and the ID of one member.
NameMatch NameMatcher::match_canvas_name(const std::string& name, const Uploader& uploader) const {
  const auto id = id_on_roster(uploader.id);
  if (name == "anon") {
    // An anonymous number can equal an ID in Canvas's own gradebook only by chance.
    if (!id.empty() && !(is_digits(id) && roster_.points_row)) return {{{id}}};
    return {uncertain({},
                      "It is from an anonymous download, whose IDs are in no gradebook. Download "
                      "the submissions again when Canvas shows the students' names.")};
  }
  const auto groups = groups_named(name);
  std::set<std::string> theirs;
  std::ranges::set_intersection(groups, roster_.groups.of(id), std::inserter(theirs, theirs.end()));
  if (!theirs.empty()) return match_groups(theirs);
  const auto& person = id.empty() ? id : roster_.student_with_id(id).name;
  if (!person.empty() && is_name_of(name, person)) return {{{id}}};

  const auto second = id_on_roster(uploader.file_id);
  if (!groups_named(uploader.label).empty() || (!second.empty() && !person.empty())) {
    return {uncertain({{id, second}},
                      "It is in doubt which number in its name is the student's ID. Run intake "
                      "into a new folder, with --roster, and with --groups if there are teams.")};
  }
  if (id.empty()) return groups.empty() ? match_unknown_id(name) : match_groups(groups);
  if (groups.empty()) return {{{id}}, "", !person.empty()};
  auto owners = match_groups(groups).owners;
  owners.ids.insert(id);
  return {uncertain(owners,
                    "It has a group's name, and the ID of a student who is not in that group. "
                    "Check the groups.")};
}

// Moodle names a group's folder with the group's own number, which is not a participant's ID.
NameMatch NameMatcher::match_moodle_name(const std::string& name, const Uploader& uploader) const {
  const auto unescaped = boost::erase_all_copy(name, "amp;");  // Moodle writes "R&D" as "Ramp;D"
  if (const auto groups = groups_named(unescaped); !groups.empty()) return match_groups(groups);
  const auto id = id_on_roster(uploader.id);
  if (id.empty()) return match_unknown_id(name);
  const auto& student = roster_.student_with_id(id);
  const auto letters = letters_of(unescaped);
  const auto& groups = roster_.groups.of(id);
  const auto words = words_of_name(student.name);
  // With blind marking, the name is "Participant".
  const auto identifier = letters_of(roster_.row_of(student).at(roster_.id_column));
  const bool is_theirs = (identifier != id && (letters + id).ends_with(identifier)) ||
                         (words.empty() ? roster_.groups.empty()
                                        : is_name_of(name, student.name) ||
                                              std::ranges::all_of(words, [&](const auto& word) {
                                                return letters.find(word) != letters.npos;
                                              }));
  if (!is_theirs) {
    return {uncertain({},
                      "Its name is not that of the participant with its number, so it may be a "
                      "group's. Use this assignment's own worksheet, with its column Group.")};
  }
  // In older releases of Moodle, each member has a copy, named "Group-Full Name".
  if (groups.size() == 1 && name.find('-') != name.npos && !is_name_of(name, student.name) &&
      letters.starts_with(letters_of(*groups.begin())))
    return match_groups(groups);
  return {{{id}}};
}

NameMatch NameMatcher::match_plain_name(const Uploader& uploader) const {
  const auto& label = uploader.label;
  auto groups = groups_named(label);
  if (const auto id = id_on_roster(label); !id.empty()) {
    if (!roster_.groups.are_teams || groups.empty() || groups == roster_.groups.of(id))
      return {{{id}}};
    return {uncertain({{id}}, "Its name is a student's ID, and also a team's name. Rename it.")};
  }
  if (groups.empty() && roster_.is_moodle_worksheet)
    groups = groups_named(without_last_number(label.substr(0, label.find("_assignsubmission_"))));
  if (!groups.empty()) return match_groups(groups);
  auto owners = ids_within(label);
  if (!owners.ids.empty()) return {owners};
  const auto words = words_of_name(label);
  for (const auto& spelling : {words, with_plain_team_numbers(words)}) {
    if (groups = groups_within(spelling); !groups.empty()) return match_groups(groups);
  }
  if (const auto id = id_on_roster(uploader.id); !id.empty() && owners.doubt.empty())
    return {{{id}}};
  owners.could_be_anyones = true;
  return {owners};
}

Owners NameMatcher::ids_within(const std::string& label) const {
  const auto name = roster_.ids.within(label);
  Owners owners;
  for (const auto& match : name.matches) owners.ids.insert(match.id);
  if (owners.ids.empty()) return owners;
  const auto names_an_owner = [&](const std::string& word) {
    const auto found = ids_by_name_word_.find(word);
    return found != ids_by_name_word_.end() &&
           std::ranges::any_of(owners.ids, [&](auto& id) { return found->second.contains(id); });
  };
  bool names_owner = false;
  for (const auto& word : words_of_name(joined(name.other_words, " "))) {
    if (names_an_owner(word)) {
      names_owner = true;
    } else if (const auto found = ids_by_name_word_.find(word); found != ids_by_name_word_.end()) {
      owners.possible_ids.insert(found->second.begin(), found->second.end());
    }
    if (is_digits(word) && !is_short_number(word) && word.size() == owners.ids.begin()->size()) {
      owners.could_be_anyones = true;
      owners.doubt = fmt::format("The {} in its name could be a mistyped ID.", word);
    }
  }
  // The login "lee" is also the end of "bo-lee".
  const auto is_explained = [&](const std::string& word) {
    return has_digit(word) || common_words_.contains(word) || names_an_owner(word) ||
           std::ranges::any_of(std::array{counting_words, team_words, filler_words},
                               [&](auto known) { return is_one_of(word, known); });
  };
  const bool may_be_a_part = std::ranges::any_of(name.matches, [&](const auto& match) {
    return !has_digit(match.id) && !std::ranges::all_of(match.hyphenated, is_explained);
  });
  const bool names_someone_else = !owners.possible_ids.empty() && !names_owner;
  const auto certain = ids_apart_from_dates(label, roster_.ids);
  if (!names_someone_else && !may_be_a_part && !certain.empty() &&
      (names_owner || !could_count_something_else(name))) {
    for (const auto& id : owners.ids) {
      if (!certain.contains(id)) owners.possible_ids.insert(id);
    }
    owners.ids = certain;
    return owners;
  }
  return uncertain(owners,
                   "Its name leaves in doubt whose it is. Name it by its students' IDs alone, such "
                   "as 1041_1057.c.");
}

NameMatch NameMatcher::match_groups(const std::set<std::string>& groups) const {
  Owners owners;
  for (const auto& group : groups) owners.ids.merge(members_of(group));
  if (groups.size() == 1) return {owners, *groups.begin()};
  return {uncertain(owners, "Its name fits several groups. Give them names that differ more.")};
}

// The ID is not on the roster. The upload may come from a student's second account, so students
// with this name are possible owners.
NameMatch NameMatcher::match_unknown_id(const std::string& name) const {
  return {{{}, namesakes_of(name)}};
}

std::set<std::string> NameMatcher::namesakes_of(const std::string& name) const {
  std::set<std::string> namesakes;
  const auto letters = letters_of(name);
  for (const auto& [word, ids] : ids_by_name_word_) {
    if (!letters.starts_with(word)) continue;
    for (const auto& id : ids) {
      if (is_name_of(name, roster_.student_with_id(id).name)) namesakes.insert(id);
    }
  }
  return namesakes;
}

std::set<std::string> NameMatcher::groups_named(const std::string& name) const {
  const auto found = groups_by_letters_.find(letters_of(name));
  if (found == groups_by_letters_.end()) return {};
  // "Team 1.1" is not "Team 11".
  auto exact = found->second;
  std::erase_if(exact, [&](const std::string& group) {
    const auto as_moodle_writes = [](const std::string& text) {
      return folded(joined(split(text, '_'), " "));
    };
    return as_moodle_writes(group) != as_moodle_writes(name);
  });
  // Canvas drops all punctuation, so its name could mean either group.
  return exact.empty() || system_ == CourseSystem::canvas ? found->second : exact;
}

// Finds a team's name inside a longer name, as in connect4-red. Tutorial groups are not searched
// for, because any of their students could use the group's name.
std::set<std::string> NameMatcher::groups_within(const std::vector<std::string>& words) const {
  std::set<std::string> groups;
  for (auto count = std::ssize(words); roster_.groups.are_teams && count > 0 && groups.empty();
       --count) {
    for (auto first = words.begin(); words.end() - first >= count; ++first) {
      const auto name = joined({first, first + count}, " ");
      const bool is_called_team = first != words.begin() && is_one_of(first[-1], team_words);
      if (is_called_team || (name.size() > 2 && !is_digits(name))) groups.merge(groups_named(name));
    }
  }
  return groups;
}

std::string NameMatcher::id_on_roster(const std::string& id) const {
  const auto found = roster_.ids.find({id, true});
  return found.empty() ? "" : *found.begin();
}

}  // namespace arena::classroom
