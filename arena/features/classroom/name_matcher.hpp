// Finds the students or the group of a roster that the name of an upload refers to.
#pragma once

#include "features/classroom/roster.hpp"

namespace arena::classroom {

struct Owners {
  std::set<std::string> ids{};           // the students who certainly own the submission
  std::set<std::string> possible_ids{};  // other students who may own it
  bool could_be_anyones = false;
  std::string doubt{};  // why the owners are uncertain, and what to do; may be empty
};

// Turns all the owners into possible ones, for this reason.
Owners uncertain(Owners owners, std::string doubt);

// Returns "Red" for "Red_13".
std::string without_last_number(const std::string& label);

// What one upload's name says, before teammates are added.
struct NameMatch {
  Owners owners{};
  std::string group{};      // the group that the upload is named after, if any
  bool is_unknown = false;  // a Canvas name that matches neither its student nor a group
};

class NameMatcher {
 public:
  // The uploads of the whole class show which words are common, and so name nobody.
  NameMatcher(const Roster& roster, CourseSystem system, const std::vector<Uploader>& uploaders);

  NameMatch match_name(const Uploader& uploader) const;
  // Canvas's team_2_11_501_bot.c could be from the ID 2 or 11. The reading that agrees best with
  // the roster gets the highest score.
  int score_reading(const Uploader& reading) const;
  std::set<std::string> members_of(const std::string& group) const {
    return ids_by_group_.at(group);
  }

 private:
  NameMatch match_people(const std::vector<Person>& people) const;
  NameMatch match_canvas_name(const std::string& name, const Uploader& uploader) const;
  NameMatch match_moodle_name(const std::string& name, const Uploader& uploader) const;
  NameMatch match_plain_name(const Uploader& uploader) const;
  NameMatch match_groups(const std::set<std::string>& groups) const;
  NameMatch match_unknown_id(const std::string& name) const;
  std::set<std::string> namesakes_of(const std::string& name) const;
  Owners ids_within(const std::string& label) const;
  std::set<std::string> groups_named(const std::string& name) const;
  std::set<std::string> groups_within(const std::vector<std::string>& words) const;
  std::string id_on_roster(const std::string& id) const;

  const Roster& roster_;
  CourseSystem system_;
  std::map<std::string, std::set<std::string>> ids_by_name_word_;
  std::map<std::string, std::set<std::string>> ids_by_group_;
  std::map<std::string, std::set<std::string>> groups_by_letters_;
  std::set<std::string> common_words_;  // in at least half of the uploads' names
};

}  // namespace arena::classroom
