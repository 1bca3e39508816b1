#include "features/classroom/gradescope_export.hpp"

#include <fmt/core.h>
#include <yaml.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "base/error.hpp"
#include "base/saved_text.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "features/classroom/names.hpp"

namespace arena::classroom {
namespace {

constexpr std::string_view submission_prefix = "submission_";
constexpr std::size_t max_yaml_depth = 200;
constexpr std::size_t max_partners = 100;
constexpr std::size_t max_partners_in_name = 3;
constexpr std::size_t max_field_length = 200;

bool is_submission_name(const std::string& name) {
  return name.starts_with(submission_prefix) && is_digits(name.substr(submission_prefix.size()));
}

// The keys that lead to a value. An item of a list has its index as its key.
using KeyPath = std::vector<std::string>;
using ValueVisitor = std::function<void(const KeyPath& path, const std::string& value)>;

// Streams the file, because the results of every earlier submission can make it very large.
class YamlWalker {
 public:
  YamlWalker(const std::string& text, std::string file) : file_(std::move(file)) {
    if (yaml_parser_initialize(&parser_) == 0) throw std::bad_alloc();
    yaml_parser_set_input_string(&parser_, reinterpret_cast<const unsigned char*>(text.data()),
                                 text.size());
  }
  YamlWalker(const YamlWalker&) = delete;
  YamlWalker& operator=(const YamlWalker&) = delete;
  ~YamlWalker() {
    yaml_event_delete(&event_);
    yaml_parser_delete(&parser_);
  }

  void walk(const ValueVisitor& visit) {
    while (next() != YAML_STREAM_END_EVENT) walk_node(visit);
  }

 private:
  [[noreturn]] void refuse(std::size_t line, const std::string& reason) const {
    throw InputError(fmt::format("{}:{}", file_, line + 1),
                     fmt::format("it is damaged ({}). Export the submissions again.", reason));
  }

  yaml_event_type_t next() {
    yaml_event_delete(&event_);
    if (yaml_parser_parse(&parser_, &event_) == 0)
      refuse(parser_.problem_mark.line, parser_.problem != nullptr ? parser_.problem : "too large");
    return event_.type;
  }

  // Ruby writes a value that it has written before as an alias.
  std::string text() {
    const auto chars = [](const yaml_char_t* bytes) {
      return reinterpret_cast<const char*>(bytes);
    };
    if (event_.type == YAML_ALIAS_EVENT) return anchors_[chars(event_.data.alias.anchor)];
    if (event_.type != YAML_SCALAR_EVENT) refuse(event_.start_mark.line, "a key is no text");
    const auto& scalar = event_.data.scalar;
    std::string value(chars(scalar.value), std::min(scalar.length, max_field_length));
    if (scalar.anchor != nullptr) anchors_[chars(scalar.anchor)] = value;
    return value;
  }

  void walk_node(const ValueVisitor& visit) {
    const auto type = event_.type;
    if (type == YAML_SCALAR_EVENT || type == YAML_ALIAS_EVENT) {
      try {
        visit(path_, text());
      } catch (const InputError& error) {
        refuse(event_.start_mark.line, error.what());
      }
    }
    if (type != YAML_MAPPING_START_EVENT && type != YAML_SEQUENCE_START_EVENT) return;
    if (path_.size() == max_yaml_depth) refuse(event_.start_mark.line, "it is nested too deep");
    for (int index = 0; next() != YAML_MAPPING_END_EVENT && event_.type != YAML_SEQUENCE_END_EVENT;
         ++index) {
      path_.push_back(type == YAML_MAPPING_START_EVENT ? text() : std::to_string(index));
      if (type == YAML_MAPPING_START_EVENT) next();
      walk_node(visit);
      path_.pop_back();
    }
  }

  std::string file_;
  yaml_parser_t parser_{};
  yaml_event_t event_{};
  KeyPath path_;
  std::map<std::string, std::string> anchors_;
};

// Takes a submission's students and its time. Its results and its history are of no use here.
void take_value(UploadedFile& file, const KeyPath& path, const std::string& value) {
  if (path[1] == ":created_at" && (path.size() == 2 || path[2] == "utc")) {
    try {
      file.time = parse_moment(value);
    } catch (const InputError&) {
      throw InputError(in_quotes(value) + " is no time");
    }
  }
  if (path[1] != ":submitters" || path.size() != 4 || !is_digits(path[2])) return;
  const auto index = path[2].size() < 4 ? std::stoul(path[2]) : max_partners;
  if (index >= max_partners)
    throw InputError("a group has over " + counted(max_partners, "member"));
  file.people.resize(std::max(file.people.size(), index + 1));
  auto& person = file.people[index];
  const auto text = normalised(trimmed(value));
  if (path[3] == ":name") person.name = text;
  if (path[3] == ":sid" && !text.empty()) person.ids.insert(person.ids.begin(), text);
  if (path[3] == ":email" && !text.empty()) person.ids.push_back(text);
}

// Returns a name such as "janedoe_1041+joroe_1057", which is the same in each export.
std::string label_of(std::vector<Person>& people) {
  std::ranges::sort(people, {}, &Person::ids);
  std::vector<std::string> parts;
  for (const auto& [name, ids] :
       std::span(people).first(std::min(people.size(), max_partners_in_name)))
    parts.push_back(letters_of(name) +
                    (ids.empty() ? "" : "_" + ids[0].substr(0, ids[0].find('@'))));
  return joined(parts, "+");
}

std::map<std::string, UploadedFile> parse_metadata(std::string_view bytes,
                                                   const std::string& file) {
  auto text = decode_saved_text(bytes, file);
  // Gradescope joins one document for each submission, and some of those end in this line.
  boost::replace_all(text, "\n...\n", "\n\n");
  std::map<std::string, UploadedFile> submissions;
  YamlWalker(text, file).walk([&](const KeyPath& path, const std::string& value) {
    if (path.size() > 1 && is_submission_name(path[0]))
      take_value(submissions[path[0]], path, value);
  });
  std::set<std::string> labels;
  for (auto& [folder, submission] : submissions) {
    auto& label = submission.label = label_of(submission.people);
    if (label.empty()) label = folder;
    if (!labels.insert(label).second) label += "_" + folder;
  }
  return submissions;
}

// Returns the parts of the path from its submission's folder on, or none if it is not in one.
std::vector<std::string> parts_in_submission(const std::string& path, const std::string& metadata) {
  const auto folder = metadata.substr(0, metadata.rfind('/') + 1);
  if (!path.starts_with(folder)) return {};
  auto parts = archives::parts_of_path(path.substr(folder.size()));
  if (!parts.empty() && !is_submission_name(parts[0])) parts.clear();
  return parts;
}

}  // namespace

bool could_be_gradescope_metadata(const std::string& path) {
  const auto parts = archives::parts_of_path(path);
  return !parts.empty() && parts.back() == "submission_metadata.yml" &&
         std::ranges::none_of(parts, is_submission_name) && !archives::is_clutter_path(path);
}

bool has_gradescope_folders(std::span<const archives::Member> members, std::size_t metadata) {
  return std::ranges::any_of(members, [&](const archives::Member& member) {
    return !parts_in_submission(member.path, members[metadata].path).empty();
  });
}

Layout gradescope_layout(std::span<const archives::Member> members, std::size_t metadata,
                         std::string_view bytes) {
  const auto& path = members[metadata].path;
  const auto file_name = printable(path);
  const auto submissions = parse_metadata(bytes, file_name);
  Layout layout{CourseSystem::gradescope, {}, {metadata}};
  for (const auto& member : members) {
    auto& file = layout.files.emplace_back();
    const auto parts = parts_in_submission(member.path, path);
    if (parts.empty()) continue;
    const auto top = parts.begin();
    const auto found = submissions.find(*top);
    if (found == submissions.end() || !found->second.time) {
      throw InputError(file_name, fmt::format("it does not say who handed in {}, and when. Export "
                                              "the submissions again.",
                                              in_quotes(*top)));
    }
    const auto inner = joined({top + 1, parts.end()}, "/");
    if (inner == "metadata.yml") {
      layout.own_files.insert(layout.files.size() - 1);
      continue;
    }
    file = found->second;
    file->inner_path = inner;
    file->upload_path = path.substr(0, path.rfind('/') + 1) + *top;
  }
  return layout;
}

}  // namespace arena::classroom
