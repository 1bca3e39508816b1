#include "common/archives/versions.hpp"

#include <algorithm>

#include "base/words.hpp"

namespace arena::archives {
namespace {

constexpr std::string_view uuid_shape = "-xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
constexpr int version_of_a_uuid = 1000;  // later than any number

bool ends_with_uuid(std::string_view stem) {
  return stem.size() > uuid_shape.size() &&
         std::ranges::equal(stem.substr(stem.size() - uuid_shape.size()), uuid_shape,
                            [](unsigned char sign, char shape) {
                              return shape == '-' ? sign == '-' : std::isxdigit(sign) != 0;
                            });
}

// Removes the last version number from a file's name and returns it, or returns 0. The number may
// come before any extension: bot-1.tar.gz, or bot.tar-1.gz in older releases of Canvas.
int take_version(std::string& name) {
  auto end = std::min(name.rfind('.'), name.size());
  for (;;) {
    const auto stem = name.substr(0, end);
    if (ends_with_uuid(stem)) {
      name.erase(end - uuid_shape.size(), uuid_shape.size());
      return version_of_a_uuid;
    }
    const auto dash = stem.rfind('-');
    const auto number = stem.substr(dash + 1);
    if (dash != stem.npos && dash > 0 && is_digits(number) && number.size() <= 3 &&
        number[0] != '0') {
      name.erase(dash, end - dash);
      return std::stoi(number);
    }
    end = stem.rfind('.');
    if (end == stem.npos || std::isalpha(static_cast<unsigned char>(stem[end + 1])) == 0) return 0;
  }
}

}  // namespace

Upload upload_of(std::string path, std::string file_id,
                 const std::function<bool(const std::string&)>& is_own) {
  auto name = path.substr(path.rfind('/') + 1);
  path.resize(path.size() - name.size());
  // A file that was renamed can be renamed again: bot-1-2.c.
  int version = 0;
  while (!is_own || !is_own(name)) {
    const int taken = take_version(name);
    if (taken == 0) break;
    version += taken;
  }
  return {path + name, version, std::move(file_id)};
}

bool is_earlier_upload(const std::string& file_id, const std::string& other) {
  return !file_id.empty() && std::pair(file_id.size(), file_id) < std::pair(other.size(), other);
}

bool is_replaced_by(const Upload& upload, const Upload& other) {
  return upload.name == other.name && upload.version <= other.version &&
         (is_earlier_upload(upload.file_id, other.file_id) ||
          (upload.file_id == other.file_id && upload.version < other.version));
}

}  // namespace arena::archives
