#include "features/results/row_writer.hpp"

#include <fmt/format.h>

#include <utility>

#include "base/words.hpp"
#include "views/csv.hpp"
#include "views/json.hpp"

namespace arena::results {

RowWriter::RowWriter(cli::Console& console, bool json, const std::vector<std::string>& columns)
    : output_(console), json_(json) {
  output_.write(json ? "[" : joined(columns, ",") + "\n");
  for (const auto& column : columns) {
    const bool first = prefixes_.empty();
    if (json) {
      prefixes_.push_back(fmt::format("{}{}: ", first ? "\n{" : ", ", text(column).encoded));
    } else {
      prefixes_.emplace_back(first ? "" : ",");
    }
  }
}

RowWriter::Cell RowWriter::text(std::string_view value) const {
  return {json_ ? views::json_text(value, views::JsonStyle::compact) : views::csv_text(value)};
}

RowWriter::Cell RowWriter::name(std::string_view value) const {
  return json_ ? text(value) : Cell{views::csv_name(value)};
}

RowWriter::Cell RowWriter::rounded(double value) {
  return {fmt::format("{:.4f}", views::rounded_for_output(value))};
}

RowWriter& RowWriter::operator<<(std::int64_t number) {
  const fmt::format_int digits(number);
  return put({digits.data(), digits.size()});
}

RowWriter& RowWriter::put(std::string_view encoded) {
  if (column_ == 0 && std::exchange(has_rows_, true) && json_) output_.write(",");
  output_.write(prefixes_[column_]);
  output_.write(encoded);
  if (++column_ == prefixes_.size()) {
    column_ = 0;
    output_.write(json_ ? "}" : "\n");
  }
  return *this;
}

void RowWriter::finish() {
  if (json_) output_.write("\n]\n");
  output_.flush();
}

}  // namespace arena::results
