// Draws a game's picture in a terminal. A character is two pixels, one above the other.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/unicode.hpp"
#include "features/play/play_text.hpp"

namespace arena::play {
namespace {

constexpr double max_pixels_across = 76;
constexpr double max_pixels_down = 50;
// These go with views::style_of_seat.
constexpr std::array<std::uint32_t, plugin::max_seats> seat_colours = {
    0xFFD23F, 0x3FD8E8, 0x5FD068, 0xE06FE0, 0x6F8FFF, 0xFF6060, 0xF0F0F0, 0x909090};

std::optional<int> seat_of_colour(std::uint32_t colour) {
  if (colour < ARENA_SEAT_COLOUR(0)) return std::nullopt;
  return static_cast<int>(colour - ARENA_SEAT_COLOUR(0));
}

std::uint32_t rgb_of(const arena_figure& figure) {
  const auto seat = seat_of_colour(figure.colour);
  return seat ? seat_colours.at(*seat) : figure.colour;
}

std::uint32_t blended(std::uint32_t below, const arena_figure& figure) {
  std::uint32_t result = 0;
  for (const int shift : {0, 8, 16}) {
    const auto sum = (below >> shift & 255) * figure.transparency +
                     (rgb_of(figure) >> shift & 255) * (100 - figure.transparency);
    result |= sum / 100 << shift;
  }
  return result;
}

// Returns how far a point lies outside a figure. That is negative inside it.
double distance_from(const arena_figure& figure, double x, double y) {
  const double across = x - figure.x;
  const double down = y - figure.y;
  const double width = figure.width;
  const double height = figure.height;
  if (figure.kind == ARENA_CIRCLE) return std::hypot(across, down) - figure.size;
  if (figure.kind == ARENA_TRIANGLE)
    return std::hypot(across, down) - 0.7 * std::hypot(width, height);
  if (figure.kind == ARENA_LINE) {
    const double along = std::clamp(
        (across * width + down * height) / std::max(width * width + height * height, 1.0), 0.0,
        1.0);
    return std::hypot(across - along * width, down - along * height) - figure.size / 2.0;
  }
  const double radius = std::min<double>(figure.size, std::min(width, height) / 2);
  const double past_side = std::abs(across - width / 2) - width / 2 + radius;
  const double past_end = std::abs(down - height / 2) - height / 2 + radius;
  return std::hypot(std::max(past_side, 0.0), std::max(past_end, 0.0)) +
         std::min(std::max(past_side, past_end), 0.0) - radius;
}

std::string colour_code(int layer, std::uint32_t rgb) {
  return fmt::format("\x1b[{};2;{};{};{}m", layer, rgb >> 16, rgb >> 8 & 255, rgb & 255);
}

class TextCanvas {
 public:
  explicit TextCanvas(const arena_shape& shape)
      : pixel_(std::max(shape.picture_width / max_pixels_across,
                        shape.picture_height / max_pixels_down)),
        columns_(std::max(1, static_cast<int>(std::lround(shape.picture_width / pixel_)))),
        rows_(std::max(1, static_cast<int>(std::lround(shape.picture_height / pixel_ / 2)))),
        cells_(static_cast<std::size_t>(columns_) * rows_) {}

  void fill(const arena_figure& figure) {
    // A thin line is as wide as a pixel, so that it has no gaps. A thin edge is left out.
    if (figure.outline > 0 && figure.outline < pixel_ / 3) return;
    const double slack =
        figure.kind == ARENA_RECTANGLE ? 0 : std::max(0.0, pixel_ / 2 - figure.size / 2.0);
    for (int y = 0; y < 2 * rows_; ++y) {
      for (int x = 0; x < columns_; ++x) {
        const double distance = distance_from(figure, (x + 0.5) * pixel_, (y + 0.5) * pixel_);
        if (figure.outline > 0 ? std::abs(distance) > pixel_ / 2 : distance > slack) continue;
        auto& cell = cells_[y / 2 * columns_ + x];
        cell.pixels[y % 2] = blended(cell.pixels[y % 2], figure);
        if (figure.transparency > 50) continue;
        cell.seat = seat_of_colour(figure.colour);
        cell.letter.clear();
      }
    }
  }

  void write(const arena_figure& figure, const std::string& text) {
    const auto row = static_cast<int>(std::floor(figure.y / pixel_ / 2));
    if (figure.size < pixel_ * 0.8 || row < 0 || row >= rows_) return;
    auto column = static_cast<int>(std::lround(figure.x / pixel_ - display_width(text) / 2.0));
    for (std::size_t at = 0, end = 0; at < text.size(); at = end, ++column) {
      for (end = at + 1; end < text.size() && (text[end] & 0xC0) == 0x80;) ++end;
      if (column < 0 || column >= columns_) continue;
      auto& cell = cells_[row * columns_ + column];
      const auto letter = text.substr(at, end - at);
      // A wider or narrower letter would shift the rest of the row.
      cell.letter = display_width(letter) == 1 ? letter : "?";
      cell.ink = rgb_of(figure);
    }
  }

  std::string text(bool has_colour) const {
    std::string all;
    for (int row = 0; row < rows_; ++row) {
      all += "  ";
      for (const auto& cell : std::span(cells_).subspan(std::size_t(row) * columns_, columns_))
        all += has_colour ? cell.in_colour() : cell.plain();
      all += has_colour ? "\x1b[0m\n" : "\n";
    }
    return all;
  }

 private:
  struct Cell {
    std::array<std::uint32_t, 2> pixels{};
    std::optional<int> seat;  // if the last figure here had its colour
    std::string letter;
    std::uint32_t ink = 0;

    std::string in_colour() const {
      return colour_code(48, pixels[1]) + colour_code(38, letter.empty() ? pixels[0] : ink) +
             (letter.empty() ? "▀" : letter);
    }
    std::string plain() const {
      return !letter.empty() ? letter : seat ? sim::seat_symbol(*seat) : " ";
    }
  };

  double pixel_;  // its side, in the picture's units
  int columns_;
  int rows_;
  std::vector<Cell> cells_;
};

}  // namespace

std::string picture_text(const Screen& screen, arena_seats viewers, const views::Palette& palette) {
  TextCanvas canvas(screen.rules().shape());
  for (const auto& figure : screen.position.figures(viewers)) {
    if (figure.kind == ARENA_LABEL) {
      canvas.write(figure, printable(figure.text));
    } else if (figure.kind == ARENA_NAME) {
      const auto& side = screen.sides[screen.side_in(seat_of_colour(figure.colour).value())];
      const int letters = std::max(4, 2 * figure.width / std::max(figure.size, 1));
      canvas.write(figure, cut_to_width(printable(side.name), letters));
    } else {
      canvas.fill(figure);
    }
  }
  return canvas.text(palette.has_colour());
}

}  // namespace arena::play
