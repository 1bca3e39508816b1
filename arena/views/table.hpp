#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace arena::views {

// The styles of the other seats follow that of the first.
enum class TextStyle : int { plain, bold, dim, good, bad, first_seat };

inline TextStyle style_of_seat(int seat) {
  return static_cast<TextStyle>(static_cast<int>(TextStyle::first_seat) + seat);
}

// Adds colour to text, unless colour is turned off.
class Palette {
 public:
  explicit Palette(bool colour) : colour_(colour) {}
  bool has_colour() const { return colour_; }
  std::string paint(std::string_view text, TextStyle ink) const;

 private:
  bool colour_;
};

enum class Align { left, right };

// A table whose columns line up in any writing system. It makes the text of each cell printable.
class Table {
 public:
  struct Column {
    std::string heading;
    Align align = Align::right;
  };
  struct Cell {
    std::string text;
    TextStyle ink = TextStyle::plain;
  };

  // If all headings are empty, there is no line of headings.
  explicit Table(const std::vector<Column>& columns);
  void add(std::vector<Cell> row);
  std::string text(const Palette& palette, std::string_view indent = "") const;

 private:
  std::vector<Align> aligns_;
  std::vector<int> widths_;
  std::vector<std::vector<Cell>> rows_;
};

}  // namespace arena::views
