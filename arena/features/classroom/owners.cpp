#include "features/classroom/owners.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace arena::classroom {
namespace {

// If this many members of a group hand in separately, the group is not a team.
constexpr std::size_t min_submitters_of_a_non_team = 3;

constexpr const char* how_to_name_teams =
    "If students worked in teams, name the teams with --groups FILE.";

}  // namespace

OwnerFinder::OwnerFinder(const Roster& roster, CourseSystem system,
                         const std::vector<Uploader>& uploaders)
    : groups_(roster.groups), matcher_(roster, system, uploaders) {
  std::map<std::string, std::set<std::string>> unknown_names;  // by their students' group
  for (const auto& uploader : uploaders) {
    const auto match = matcher_.match_name(uploader);
    has_teams_ |= match.is_unknown || !match.group.empty();
    if (!match.group.empty()) teams_.insert(match.group);
    for (const auto& id : match.owners.ids) {
      for (const auto& group : groups_.of(id)) {
        submitters_by_group_[group].insert(id);
        if (match.is_unknown) unknown_names[group].insert(without_last_number(uploader.label));
      }
    }
  }
  // The teacher's names for the teams may differ from Canvas's. A group is then taken as a team,
  // unless some group has uploads under two different names.
  if (std::ranges::all_of(unknown_names, [](const auto& one) { return one.second.size() == 1; })) {
    for (const auto& [group, names] : unknown_names) teams_.insert(group);
  }
}

Owners OwnerFinder::of_one(const Uploader& uploader) const {
  const auto match = matcher_.match_name(uploader);
  auto owners = match.owners;
  if (owners.ids.empty()) {
    // A team's file has the ID of one member, who may have left the course.
    owners.could_be_anyones |= has_teams_ && owners.possible_ids.empty();
    return owners;
  }
  // Gradescope lists every member, so no teammate is guessed.
  if (!uploader.people.empty() && !groups_.are_teams) return owners;
  if (match.group.empty()) add_teammates(match, owners);
  for (const auto& id : std::set(owners.ids)) {
    const bool is_named = match.group.empty() && match.owners.ids.contains(id);
    if (is_named || groups_.of(id).size() < 2) continue;
    owners.ids.erase(id);
    owners.possible_ids.insert(id);
    owners.doubt = "A student is in several groups. Leave each student in one.";
  }
  return owners;
}

Owners OwnerFinder::of(const std::vector<Uploader>& uploaders) const {
  auto owners = of_one(uploaders.at(0));
  for (const auto& uploader : std::span(uploaders).subspan(1)) {
    if (auto other = of_one(uploader); other.ids != owners.ids) {
      owners.ids.merge(other.ids);
      return uncertain(owners,
                       "It was taken in as one team's, but its students are no team now. Run "
                       "intake into a new folder.");
    }
  }
  return owners;
}

void OwnerFinder::add_teammates(const NameMatch& match, Owners& owners) const {
  const auto is_team = [&](const auto& group) {
    return groups_.are_teams || teams_.contains(group);
  };
  const auto& groups = groups_.of(*owners.ids.begin());
  if (owners.ids.size() == 1 && groups.size() == 1 && is_team(*groups.begin()) &&
      !(match.is_unknown && groups_.are_from_canvas)) {
    owners.ids = matcher_.members_of(*groups.begin());
    return;
  }
  if (match.is_unknown) {
    owners.could_be_anyones = true;
    owners.doubt =
        groups_.empty()
            ? fmt::format("Its name is no student's, so it may be a team's. {}", how_to_name_teams)
            : "Its name is no student's and no group's. Name this assignment's groups with "
              "--groups FILE.";
    return;
  }
  for (const auto& id : owners.ids) {
    for (const auto& group : groups_.of(id)) {
      const auto submitters = submitters_by_group_.find(group);
      if (!is_team(group) && submitters != submitters_by_group_.end() &&
          submitters->second.size() >= min_submitters_of_a_non_team)
        continue;
      owners.possible_ids.merge(matcher_.members_of(group));
      owners.doubt = groups.size() > 1
                         ? "Its student is in several groups. Leave each student in one."
                         : fmt::format("It is from the same group. {}", how_to_name_teams);
    }
  }
}

}  // namespace arena::classroom
