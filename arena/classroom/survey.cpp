#include "classroom/survey.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"

namespace arena::classroom {
namespace {

namespace fs = std::filesystem;

void refuse_one_within_the_other(const IntakeOrder& order) {
  if (!is_folder(order.archive)) return;
  std::error_code unreadable;
  const auto from = (fs::weakly_canonical(fs::absolute(order.archive), unreadable) / "").string();
  const auto into = (fs::weakly_canonical(fs::absolute(order.into), unreadable) / "").string();
  if (!into.starts_with(from) && !from.starts_with(into)) return;
  throw InputError("--into",
                   "the folder of submissions and that of entries lie one within the other. Choose "
                   "a folder beside it.");
}

// Not for the 1 in "Assignment 1".
bool names_one_of(const IdIndex& ids, const std::string& name) {
  return !ids.find({fs::path(name).stem(), true}).empty() ||
         std::ranges::any_of(ids.find({name}), [](const auto& id) { return id.size() > 2; });
}

std::vector<std::string> name_words_in(const std::string& text) {
  auto letters = folded(text);
  std::ranges::replace_if(
      letters, [](unsigned char sign) { return sign < 0x80 && std::isalpha(sign) == 0; }, ' ');
  auto words = split(letters, ' ');
  std::erase_if(words, [](const auto& word) { return word.size() < 2; });
  return words;
}

// The 2 in Cy's cy_hw_2.c is not Bob's ID.
void disown_crossed_names(Layout& layout, const Roster& roster) {
  std::map<std::string, std::set<std::string>> bearers;  // IDs, by each word of their names
  for (const auto& student : roster.students) {
    for (const auto& word : name_words_in(student.name)) bearers[word].insert(student.id);
  }
  const auto is_crossed = [&](const std::string& label) {
    const auto ids = roster.ids.find({label});
    if (ids.size() != 1 || !roster.ids.find({label, true}).empty()) return false;
    bool names_another = false;
    for (const auto& word : name_words_in(label)) {
      const auto found = bearers.find(word);
      if (found == bearers.end()) continue;
      if (found->second.contains(*ids.begin())) return false;
      names_another = true;
    }
    return names_another;
  };
  std::map<std::string, bool> crossed;
  for (auto& address : layout.addresses) {
    if (!address) continue;
    const auto [known, is_new] = crossed.emplace(address->label, false);
    if (is_new) known->second = is_crossed(address->label);
    if (known->second) address.reset();
  }
}

}  // namespace

Survey survey_of(const IntakeOrder& order, const Register& known, const fs::path& unpacker) {
  refuse_one_within_the_other(order);
  auto sheet = order.roster ? std::optional(read_sheet(*order.roster)) : std::nullopt;
  Survey survey{list_archive(order.archive, unpacker)};
  IdIndex ids;
  std::set<std::string> entries;
  for (const auto& student : known.students) {
    if (!student.id.empty()) ids.add(student.id);
    entries.insert(student.name);
  }
  const auto on_roster = sheet ? possible_ids_in(*sheet, order.id_column) : IdIndex();
  survey.layout = layout_of(survey.listed.members, [&](const std::string& name) {
    return entries.contains(name) || names_one_of(ids, name) || names_one_of(on_roster, name);
  });
  const auto system = survey.layout.system;
  if (system != System::plain && known.system != System::plain && system != known.system) {
    throw InputError("--into", "its entries came from " + name_of(known.system) +
                                   ", and this archive is from " + name_of(system) +
                                   ", whose IDs are others. Choose another folder.");
  }
  survey.senders = senders_of(survey.layout, ids);
  if (survey.senders.empty()) {
    throw InputError(printable(order.archive.string()),
                     "it holds no submission. Check that it is the right one.");
  }
  if (!sheet) return survey;
  auto claims = known.claims();
  for (const auto& sender : survey.senders)
    claims.push_back({sender.id.empty() ? sender.label : sender.id, !sender.id.empty()});
  survey.roster =
      roster_of(std::move(*sheet), std::max(system, known.system), claims, order.id_column);
  if (system != System::plain) return survey;
  disown_crossed_names(survey.layout, *survey.roster);
  survey.senders = senders_of(survey.layout, survey.roster->ids);
  return survey;
}

}  // namespace arena::classroom
