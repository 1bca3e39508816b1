#include "features/server/multipart.hpp"

#include <algorithm>
#include <cstring>

#include "base/unicode.hpp"
#include "base/words.hpp"
#include "common/archives/archive.hpp"
#include "common/archives/limits.hpp"
#include "features/server/http.hpp"
#include "features/server/limits.hpp"

namespace arena::server {
namespace {

// Empty if the header has no such parameter.
std::string parameter_of(std::string_view header, const std::string& name) {
  const auto lower = lower_case(header);
  const auto at = std::min(lower.find("; " + name + "="), lower.find(";" + name + "="));
  if (at == lower.npos) return {};
  const auto value = header.substr(lower.find('=', at) + 1);
  if (value.starts_with('"')) return std::string(value.substr(1, value.find('"', 1) - 1));
  return std::string(trimmed(value.substr(0, value.find_first_of(";\r"))));
}

// Unlike string_view::find, it takes linear time on any input.
std::string_view take_until(std::string_view& rest, std::string_view end) {
  const auto* found =
      static_cast<const char*>(memmem(rest.data(), rest.size(), end.data(), end.size()));
  if (found == nullptr) throw Denial(400, "The form is cut short. Send it again.");
  const auto taken = rest.substr(0, found - rest.data());
  rest.remove_prefix(taken.size() + end.size());
  return taken;
}

std::string path_named(std::string_view typed) {
  const auto path = archives::member_path(typed.substr(0, archives::longest_member_path + 1));
  if (path.size() > archives::longest_member_path || archives::escapes(path) ||
      printable(path) != path || archives::parts_of_path(path).empty()) {
    throw Denial(400, in_quotes(path) + " is no path within a bot's folder. Rename the file.");
  }
  return joined(archives::parts_of_path(path), "/");
}

}  // namespace

Files files_of_form(const std::string& content_type, std::string_view body) {
  const auto boundary = parameter_of(content_type, "boundary");
  if (!lower_case(content_type).starts_with("multipart/form-data") || boundary.empty())
    throw Denial(415, "Send the bot as multipart/form-data, as `curl -F file=@bot.c` does.");
  Files files;
  take_until(body, "--" + boundary);
  for (std::size_t parts = 0; !body.starts_with("--"); ++parts) {
    if (parts == most_files_an_upload) {
      throw Denial(413, "The upload has more than the limit of " +
                            counted(most_files_an_upload, "file") + ". Send the bot's own alone.");
    }
    const auto name = parameter_of(take_until(body, "\r\n\r\n"), "filename");
    const auto bytes = take_until(body, "\r\n--" + boundary);
    if (!name.empty() && !files.emplace(path_named(name), bytes).second)
      throw Denial(400, "Two files are named " + in_quotes(name) + ". Send one of them.");
  }
  if (files.empty()) throw Denial(400, "The form holds no file. Add the bot's source or library.");
  return files;
}

}  // namespace arena::server
