#include "classroom/versions.hpp"

#include <filesystem>

#include "classroom/ids.hpp"

namespace arena::classroom {
namespace {

// The name without its version, and that. Of bot.tar.gz, Canvas makes bot-1.tar.gz or bot.tar-1.gz.
std::pair<std::string, int> split_version(const std::string& name) {
  auto stem = std::filesystem::path(name).stem().string();
  if (stem.ends_with(".tar")) stem.resize(stem.size() - 4);
  const auto dash = stem.rfind('-');
  const auto number = stem.substr(dash + 1);
  if (dash == std::string::npos || dash == 0 || !is_digits(number) || number.size() > 3 ||
      number[0] == '0')
    return {name, 0};
  return {stem.substr(0, dash) + name.substr(stem.size()), std::stoi(number)};
}

}  // namespace

std::string without_version(const std::string& name) { return split_version(name).first; }

bool is_earlier_upload(const std::string& file_id, const std::string& other) {
  return !file_id.empty() && std::pair(file_id.size(), file_id) < std::pair(other.size(), other);
}

bool is_replaced_by(const Upload& upload, const Upload& other) {
  const auto [name, version] = split_version(upload.name);
  const auto [other_name, other_version] = split_version(other.name);
  return name == other_name && version <= other_version &&
         (is_earlier_upload(upload.file_id, other.file_id) ||
          (upload.file_id == other.file_id && version < other_version));
}

}  // namespace arena::classroom
