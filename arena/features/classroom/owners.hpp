// Decides which students of a roster a submission belongs to: one student, a team, or nobody for
// certain.
#pragma once

#include "features/classroom/roster.hpp"

namespace arena::classroom {

struct Owners {
  std::set<std::string> ids{};           // the students who certainly own the submission
  std::set<std::string> possible_ids{};  // other students who may own it
  bool could_be_anyones = false;
  std::string doubt{};  // why the owners are uncertain, and what to do; may be empty
};

class OwnerFinder {
 public:
  // It needs all uploads of the class, because together they show which groups are teams.
  OwnerFinder(const Roster& roster, CourseSystem system, const std::vector<Uploader>& uploaders);

  Owners of(const Uploader& uploader) const;
  // For an entry that several members of a team have uploaded to.
  Owners of(const std::vector<Uploader>& uploaders) const;

  // Canvas's team_2_11_501_bot.c could be from the ID 2 or 11. The reading that agrees best with
  // the roster gets the highest score.
  int score_reading(const Uploader& reading) const;

 private:
  // What one upload's name says, before teammates are added.
  struct NameMatch {
    Owners owners{};
    std::string group{};      // the group that the upload is named after, if any
    bool is_unknown = false;  // a Canvas name that matches neither its student nor a group
  };

  NameMatch match_name(const Uploader& uploader) const;
  NameMatch match_canvas_name(const std::string& name, const Uploader& uploader) const;
  NameMatch match_moodle_name(const std::string& name, const Uploader& uploader) const;
  NameMatch match_plain_name(const Uploader& uploader) const;
  Owners ids_within(const std::string& label) const;
  NameMatch match_groups(const std::set<std::string>& groups) const;
  NameMatch match_unknown_id(const std::string& name) const;
  void add_teammates(const NameMatch& match, Owners& owners) const;

  std::set<std::string> groups_named(const std::string& name) const;
  std::set<std::string> groups_within(const std::vector<std::string>& words) const;
  const std::set<std::string>& groups_of(const std::string& id) const;
  std::string id_on_roster(const std::string& id) const;

  const Roster& roster_;
  CourseSystem system_;

  std::map<std::string, std::set<std::string>> ids_by_name_word_;
  std::map<std::string, std::set<std::string>> members_by_group_;  // IDs, by group
  std::map<std::string, std::set<std::string>> groups_by_letters_;
  std::map<std::string, std::set<std::string>> submitters_by_group_;  // IDs, by group
  std::set<std::string> common_words_;  // in at least half of the uploads' names
  std::set<std::string> teams_;
  bool has_teams_ = false;
};

}  // namespace arena::classroom
