#include "features/classroom/decisions.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/quantity.hpp"
#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "features/classroom/ids.hpp"
#include "features/classroom/mark_column.hpp"

namespace arena::classroom {
namespace {

constexpr std::size_t max_decisions = 20'000;
constexpr std::size_t max_reason_length = 2000;

// Reads "2 days", "36 hours", or a number of days.
Delay delay_in(const std::string& text) {
  const auto typed = lower_case(trimmed(text));
  const auto end = typed.find_first_not_of("0123456789.");
  const auto number = parse_number(typed.substr(0, end));
  const auto unit = end == typed.npos ? "days" : std::string(trimmed(typed.substr(end)));
  const double hours = is_one_of(unit, "day|days") ? 24 : is_one_of(unit, "hour|hours") ? 1 : 0;
  if (!number || hours == 0) {
    throw InputError(
        fmt::format(R"({} is no length of time. Write "2 days", "36 hours", or the new deadline.)",
                    in_quotes(text)));
  }
  if (*number * hours > 24 * max_days_late) out_of_range(text, "0", counted(max_days_late, "day"));
  return std::chrono::round<Delay>(std::chrono::duration<double>(3600 * hours * *number));
}

std::string delay_text(Delay delay) {
  using namespace std::chrono;
  if (delay % days(1) == Delay()) return counted(days_begun(delay), "day");
  return delay == hours(1) ? "1 hour" : points_text(duration<double>(delay) / hours(1)) + " hours";
}

void read_value(Decision& decision, const std::string& text) {
  switch (decision.kind) {
    case Decision::Kind::mark:
    case Decision::Kind::deduction:
      decision.amount = Amount::parse(text);
      return;
    case Decision::Kind::extension:
      if (text.find('-', 1) != text.npos) {
        decision.until = parse_moment(text);
      } else {
        decision.delay = delay_in(text);
      }
      return;
    case Decision::Kind::days_late:
      decision.delay = std::chrono::days(parse_count(text, 0, max_days_late));
      return;
    case Decision::Kind::excused:
      if (!truth_in(text)) throw InputError("false decides nothing. Remove this [[decision]].");
  }
}

// A list of students becomes one key for each of them.
Section section_of(const runner::TomlFile& file, const toml::table& table) {
  Section section{file.origin_of(table)};
  const auto add = [&](std::string_view key, const toml::node& node) {
    const auto text = typed_text(node);
    if (!text) throw file.wrong_type(key, node, "a number or a text in quotes");
    section.keys.push_back({std::string(key), *text, file.origin_of(node)});
  };
  for (const auto& [key, node] : runner::in_file_order(table)) {
    if (key != "student" || !node->is_array()) {
      add(key, *node);
      continue;
    }
    for (const auto& student : *node->as_array()) add(key, student);
  }
  return section;
}

void add_decisions(const Section& section, Decisions& all) {
  std::vector<std::string> known(decision_names.begin(), decision_names.end());
  const auto kinds = joined(known, ", ");
  known.insert(known.end(), {"student", "reason"});
  Decision decision{.origin = section.origin};
  std::vector<std::string> students;
  int values = 0;
  read_keys(section, known, [&](const std::string& key, const std::string& text) {
    if (key == "student") {
      students.push_back(normalised(trimmed(text)));
    } else if (key == "reason") {
      if (text.size() > max_reason_length) {
        throw InputError(fmt::format("it is longer than the limit of {}. Shorten it.",
                                     counted(max_reason_length, "byte")));
      }
      decision.reason = normalised(trimmed(text));
    } else {
      decision.kind = static_cast<Decision::Kind>(std::ranges::find(decision_names, key) -
                                                  decision_names.begin());
      read_value(decision, text);
      ++values;
    }
  });
  if (students.empty() || std::ranges::count(students, "") > 0)
    throw InputError(section.origin,
                     "this decision names nobody. Add an ID, as student = \"1041\".");
  if (values != 1) {
    throw InputError(
        section.origin,
        fmt::format("a decision has one of {}. Write a [[decision]] for each.", kinds));
  }
  for (const auto& student : std::set(students.begin(), students.end())) {
    all.push_back(decision);
    all.back().student = student;
  }
  if (all.size() > max_decisions) {
    throw InputError(section.origin, fmt::format("the limit is {}. Remove some.",
                                                 counted(max_decisions, "decision")));
  }
}

}  // namespace

std::string Decision::text() const {
  const auto sentence = [&]() -> std::string {
    switch (kind) {
      case Kind::mark:
        return fmt::format("The mark is set to {}.", amount.text());
      case Kind::deduction:
        return fmt::format("A deduction of {}.", amount.text());
      case Kind::extension:
        return fmt::format("An extension {}.",
                           until ? "until " + moment_text(*until) : "of " + delay_text(delay));
      case Kind::days_late:
        return delay == Delay() ? "The work counts as on time."
                                : fmt::format("The work counts as {} late.", delay_text(delay));
      case Kind::excused:
        break;
    }
    return "Excused.";
  }();
  return reason.empty() ? sentence : sentence + " " + reason;
}

std::filesystem::path decisions_file(std::initializer_list<std::filesystem::path> configurations) {
  for (const auto& configuration : configurations) {
    auto file = configuration.parent_path() / decisions_name;
    if (std::error_code unreadable; exists(symlink_status(file, unreadable))) return file;
  }
  return {};
}

Decisions read_decisions(const std::filesystem::path& path) {
  if (path.empty()) return {};
  const runner::TomlFile file(path);
  Decisions all;
  for (const auto& [key, node] : runner::in_file_order(file.root())) {
    if (key != "decision" || !node->is_array_of_tables()) {
      throw file.error(*node, fmt::format("{} is in the wrong place. Write [[decision]], in double "
                                          "brackets, above each decision's keys.",
                                          in_quotes(key)));
    }
    for (const auto& table : *node->as_array())
      add_decisions(section_of(file, *table.as_table()), all);
  }
  return all;
}

void require_consistent(const Decisions& own) {
  using enum Decision::Kind;
  const auto is_about_time = [](auto kind) { return kind == extension || kind == days_late; };
  for (auto later = own.begin(); later != own.end(); ++later) {
    const auto earlier = std::find_if(own.begin(), later, [&](const Decision& other) {
      if (other.kind == later->kind) return other.kind != deduction;
      return !is_about_time(other.kind) && !is_about_time(later->kind);
    });
    if (earlier == later) continue;
    throw InputError(
        later->origin,
        fmt::format("{} also has `{}` at {}, so the mark is in doubt. Keep one of the "
                    "two decisions.",
                    in_quotes(later->student),
                    decision_names.at(static_cast<std::size_t>(earlier->kind)), earlier->origin));
  }
}

Decisions decisions_about(const std::vector<std::string>& ids, const Decisions& all) {
  IdIndex index;
  for (const auto& id : ids) index.add(id);
  Decisions own;
  std::ranges::copy_if(all, std::back_inserter(own), [&](const Decision& one) {
    return !index.find({one.student, true}).empty();
  });
  return own;
}

const Decision* decision_of(Decision::Kind kind, const Decisions& own) {
  const auto found = std::ranges::find(own, kind, &Decision::kind);
  return found == own.end() ? nullptr : &*found;
}

}  // namespace arena::classroom
