#include "features/server/multipart.hpp"

#include <fmt/format.h>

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

// Returns a parameter of a header, such as `boundary`, or an empty string. Beast's param_list does
// not fit here: it removes backslashes, and Windows clients send paths with them unescaped.
std::string parameter_of(std::string_view header, const std::string& name) {
  const auto lower = lower_case(header);
  const auto at = std::min(lower.find("; " + name + "="), lower.find(";" + name + "="));
  if (at == lower.npos) return {};
  const auto value = header.substr(lower.find('=', at) + 1);
  if (value.starts_with('"')) return std::string(value.substr(1, value.find('"', 1) - 1));
  return std::string(trimmed(value.substr(0, value.find_first_of(";\r"))));
}

// Removes the text up to and including `end` from `rest`, and returns it without `end`. Unlike
// string_view::find, memmem takes linear time on any input.
std::string_view take_until(std::string_view& rest, std::string_view end) {
  const auto* found =
      static_cast<const char*>(memmem(rest.data(), rest.size(), end.data(), end.size()));
  if (found == nullptr) throw HttpError(400, "The form is cut short. Send it again.");
  const auto taken = rest.substr(0, found - rest.data());
  rest.remove_prefix(taken.size() + end.size());
  return taken;
}

std::string checked_path(std::string_view typed) {
  const auto path = archives::member_path(typed.substr(0, archives::max_member_path_length + 1));
  if (path.size() > archives::max_member_path_length || archives::leaves_folder(path) ||
      printable(path) != path || archives::parts_of_path(path).empty()) {
    throw HttpError(
        400, fmt::format("{} is no path within a bot's folder. Rename the file.", in_quotes(path)));
  }
  return joined(archives::parts_of_path(path), "/");
}

}  // namespace

Files files_of_form(const std::string& content_type, std::string_view body) {
  const auto boundary = parameter_of(content_type, "boundary");
  if (!lower_case(content_type).starts_with("multipart/form-data") || boundary.empty())
    throw HttpError(415, "Send the bot as multipart/form-data, as `curl -F file=@bot.c` does.");
  Files files;
  take_until(body, "--" + boundary);
  for (std::size_t parts = 0; !body.starts_with("--"); ++parts) {
    if (parts == max_files_per_upload) {
      throw HttpError(
          413, fmt::format("The upload has more than the limit of {}. Send the bot's own alone.",
                           counted(max_files_per_upload, "file")));
    }
    const auto name = parameter_of(take_until(body, "\r\n\r\n"), "filename");
    const auto bytes = take_until(body, "\r\n--" + boundary);
    if (!name.empty() && !files.emplace(checked_path(name), bytes).second)
      throw HttpError(400,
                      fmt::format("Two files are named {}. Send one of them.", in_quotes(name)));
  }
  if (files.empty())
    throw HttpError(400, "The form holds no file. Add the bot's source or library.");
  return files;
}

}  // namespace arena::server
