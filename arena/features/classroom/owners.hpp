// Decides which students of a roster a submission belongs to: one student, a team, or nobody for
// certain.
#pragma once

#include "features/classroom/name_matcher.hpp"

namespace arena::classroom {

class OwnerFinder {
 public:
  // It needs all uploads of the class, because together they show which groups are teams.
  OwnerFinder(const Roster& roster, CourseSystem system, const std::vector<Uploader>& uploaders);

  // There are several uploaders if several members of a team have uploaded to one entry.
  Owners of(const std::vector<Uploader>& uploaders) const;

 private:
  Owners of_one(const Uploader& uploader) const;
  void add_teammates(const NameMatch& match, Owners& owners) const;

  const Groups& groups_;
  NameMatcher matcher_;
  std::map<std::string, std::set<std::string>> submitters_by_group_;  // IDs, by group
  std::set<std::string> teams_;  // the groups that the uploads show to be teams
  bool has_teams_ = false;
};

}  // namespace arena::classroom
