#include "report/page_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include "base/descriptor.hpp"
#include "base/error.hpp"
#include "base/file.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "report/text.hpp"

namespace arena::report {
namespace {

bool starts_as_page(const std::filesystem::path& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY));
  std::string start(page_mark.size(), '\0');
  return file && read_all(file.get(), start.data(), start.size()) && start == page_mark;
}

}  // namespace

void check_place_for_page(const std::filesystem::path& file) {
  std::error_code unreadable;
  // A link is not followed, because the page would take the place of the link itself.
  const auto status = std::filesystem::symlink_status(file, unreadable);
  if (!exists(status)) return;
  const bool is_ordinary = is_regular_file(status);
  if (is_ordinary && (std::filesystem::is_empty(file, unreadable) || starts_as_page(file))) return;
  throw InputError(in_quotes(file.string()) + " is not " +
                   (is_ordinary ? "a page that `arena report` wrote" : "an ordinary file") +
                   ", and is left as it is. Choose another --out.");
}

WrittenPage write_page(const std::filesystem::path& file, const Page& page) {
  at_origin(printable(file.string()), [&] { replace_file(file, page.html); });
  return {file, page.html.size(), page.contents};
}

std::string as_text(const WrittenPage& page, const Palette& /*palette*/) {
  const auto& [games, replays, matches_left_out] = page.contents;
  auto text =
      fmt::format("Page     {} ({:.1f} MB)\nReplays  {} of {}\n", printable(page.file.string()),
                  static_cast<double>(page.size) / 1e6, grouped(replays), counted(games, "game"));
  if (matches_left_out == 0) return text;
  return text + "Only in the standings and the heat map: " + counted(matches_left_out, "pair") +
         "\n";
}

}  // namespace arena::report
