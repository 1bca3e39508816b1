#include "engine/plugin/picture.hpp"

#include <algorithm>
#include <cstring>
#include <vector>

#include "base/words.hpp"

namespace arena::plugin {
namespace {

const char* figure_error(const arena_figure& figure, int seats) {
  if (figure.kind < ARENA_RECTANGLE || figure.kind > ARENA_NAME) return "an unknown kind";
  for (const auto number :
       {figure.x, figure.y, figure.width, figure.height, figure.size, figure.outline}) {
    if (number < -ARENA_MAX_COORDINATE || number > ARENA_MAX_COORDINATE)
      return "a number past ARENA_MAX_COORDINATE";
  }
  const bool has_area = figure.kind == ARENA_RECTANGLE || figure.kind == ARENA_NAME;
  if (figure.size < 0 || figure.outline < 0 ||
      (has_area && std::min(figure.width, figure.height) < 0))
    return "a negative size";
  if (figure.colour >= ARENA_SEAT_COLOUR(seats))
    return "a colour that is neither RGB nor that of one of the game's `seats`";
  if (figure.kind == ARENA_NAME && figure.colour < ARENA_SEAT_COLOUR(0))
    return "a name without a seat's colour";
  if (figure.transparency < 0 || figure.transparency > 100)
    return "a transparency outside 0 to 100";
  return std::memchr(figure.text, 0, sizeof figure.text) == nullptr ? "a text without NUL"
                                                                    : nullptr;
}

}  // namespace

std::optional<std::string> picture_error(std::span<const arena_figure> figures, std::int32_t count,
                                         int seats) {
  if (count < 0 || count > std::ssize(figures)) {
    return "draw gave " + counted(count, "figure") + ", and the limit is " +
           grouped(std::ssize(figures));
  }
  std::vector<std::uint32_t> ids;
  for (std::int32_t index = 0; index < count; ++index) {
    if (const char* error = figure_error(figures[index], seats))
      return "draw gave figure number " + std::to_string(index + 1) + " " + error;
    if (figures[index].id != 0) ids.push_back(figures[index].id);
  }
  std::ranges::sort(ids);
  const auto twice = std::ranges::adjacent_find(ids);
  if (twice == ids.end()) return std::nullopt;
  return "draw gave two figures the id " + std::to_string(*twice);
}

}  // namespace arena::plugin
