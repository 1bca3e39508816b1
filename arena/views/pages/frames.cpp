#include "views/pages/frames.hpp"

#include <string_view>
#include <utility>

#include "views/pages/page_json.hpp"

namespace arena::views {
namespace {

// A frame is a list of these, each with its numbers. A cursor goes through the frame before.
enum class Change {
  keep,     // how many figures: copies them
  seek,     // how far: moves the cursor
  move,     // x and y: copies one figure, moved by that much
  restyle,  // x, y and a look: the same, with that look
  add,      // x, y, a look and an id: a new figure
};

std::string_view bytes_of(const arena_figure& figure) {
  return {reinterpret_cast<const char*>(&figure), sizeof figure};
}

// A figure is recognised in the next frame by its id, or else by all of its fields.
std::string_view key_of(const arena_figure& figure) {
  if (figure.id == 0) return bytes_of(figure);
  return {reinterpret_cast<const char*>(&figure.id), sizeof figure.id};
}

// The sign is the lowest bit. Each letter has five bits, lowest first, and says if more follow.
void put_number(std::string& text, std::int64_t number) {
  auto bits = static_cast<std::uint64_t>(number < 0 ? -2 * number - 1 : 2 * number);
  for (; bits >= 32; bits /= 32) text += base64_letters[32 + bits % 32];
  text += base64_letters[bits];
}

void put_change(std::string& text, Change change, std::initializer_list<std::int64_t> numbers) {
  put_number(text, static_cast<int>(change));
  for (const auto number : numbers) put_number(text, number);
}

}  // namespace

std::int64_t FrameEncoder::look_of(const arena_figure& figure) {
  auto look = figure;
  look.id = look.x = look.y = 0;
  const auto [known, is_new] = numbers_.try_emplace(std::string(bytes_of(look)), looks_.size());
  if (is_new) {
    size_ += 1 + size_in_page(looks_.emplace_back(
                     Json::array({look.kind, look.width, look.height, look.size, look.outline,
                                  look.colour, look.transparency, std::string(look.text)})));
  }
  return known->second;
}

std::string FrameEncoder::changes(std::span<const arena_figure> before,
                                  std::span<const arena_figure> now) {
  std::unordered_map<std::string_view, std::int64_t> places;
  std::string text;
  std::int64_t cursor = 0;
  std::int64_t kept = 0;
  const auto write = [&](Change change, std::initializer_list<std::int64_t> numbers) {
    if (kept > 0) put_change(text, Change::keep, {std::exchange(kept, 0)});
    put_change(text, change, numbers);
  };
  for (const auto& figure : now) {
    if (cursor == std::ssize(before) || key_of(before[cursor]) != key_of(figure)) {
      for (auto index = places.empty() ? std::ssize(before) : 0; index > 0; --index)
        places[key_of(before[index - 1])] = index - 1;
      const auto place = places.find(key_of(figure));
      if (place == places.end()) {
        write(Change::add, {figure.x, figure.y, look_of(figure), figure.id});
        continue;
      }
      write(Change::seek, {place->second - std::exchange(cursor, place->second)});
    }
    const auto& old = before[cursor++];
    if (bytes_of(old) == bytes_of(figure)) {
      ++kept;
    } else if (const auto look = look_of(figure); look == look_of(old)) {
      write(Change::move, {figure.x - old.x, figure.y - old.y});
    } else {
      write(Change::restyle, {figure.x - old.x, figure.y - old.y, look});
    }
  }
  if (text.empty() && kept == std::ssize(before)) return text;
  put_change(text, Change::keep, {kept});
  return text;
}

}  // namespace arena::views
