#include "text_matrix.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <gromlet/formats/numbers.hpp>
#include <gromlet/table.hpp>
#include <gromlet/text.hpp>
#include <numeric>

namespace gromlet::formats {
namespace {

bool is_gap(std::string_view cell) { return cell.empty() || cell == "NA" || cell == "-"; }
bool is_word(std::string_view cell) { return !is_gap(cell) && !looks_numeric(cell); }

/// A table of numbers, and the names around them.
class Grid {
 public:
  Grid(std::string text, const std::string& file, const std::string& decimal)
      : table_(std::move(text), file, [](const auto& /*keys*/) { return false; }),
        numbers_(decimal) {
    // A title, or the number of rows.
    while (table_.size() > 1 && table_.row(0).size() == 1 && table_.row(1).size() > 2 &&
           (is_word(table_.cell(0, 0)) || parse_integer(table_.cell(0, 0)) == rows() - 1)) {
      table_.drop_first_row();
    }
    if (table_.size() == 0) {
      throw InputError({file}, "holds no matrix; is it empty?");
    }
    first_row_ = starts_with_names() ? 1 : 0;
    const bool has_corner = first_row_ == 1 && std::ssize(table_.row(0)) == rows() + 1;
    first_column_ = has_corner || (first_row_ == 1 && width() == rows() + 1) ||
                            is_word(table_.cell(table_.size() - 1, 0))
                        ? 1
                        : 0;
    if (table_.text().find(table_.separator() == ',' ? '"' : ',') != std::string::npos) {
      for (std::size_t row = first_row_; row < table_.size(); ++row) {
        for (const std::string_view cell : table_.row(row).subspan(first_column_)) {
          numbers_.observe(cell);
        }
      }
    }
  }

  Index rows() const { return static_cast<Index>(table_.size()) - first_row_; }
  Index width() const { return static_cast<Index>(table_.width()); }
  bool has_header() const { return first_row_ == 1; }

  /// The number of points if each row is an id and an upper triangle; else 0.
  Index triangle_side() const {
    constexpr Index kFewestWithoutHeader = 15;
    const Index side = std::lround((1 + std::sqrt(8.0 * width() - 7)) / 2);
    const bool is_named = name_key(table_.cell(0, 0)) == "cellid" || table_.cell(0, 1) == "d_0_1";
    const bool is_bare =
        !has_header() && side >= kFewestWithoutHeader && rows() < width() - 1 && first_column_ == 1;
    return side * (side - 1) / 2 == width() - 1 && (is_named || is_bare) ? side : 0;
  }

  void read_triangles(const std::function<void(Square)>& take) const {
    const Index side = triangle_side();
    for (std::size_t row = first_row_; row < table_.size(); ++row) {
      require_cells(row, width());
      Square square{.where = table_.where(row),
                    .size = side,
                    .id = std::string(table_.cell(row, 0)),
                    .holds_distances = true};
      std::size_t column = 1;
      for (Index from = 0; from < side; ++from) {
        for (Index to = from + 1; to < side; ++to) {
          square.add(from, to, number(row, column++));
        }
      }
      take(std::move(square));
    }
  }

  /// Whether rows and columns have the same names, which are more than their positions.
  bool has_matching_names() const {
    const std::vector<std::string> names = row_names();
    return names.size() > 1 && is_word(names[0]) && !is_word(table_.cell(first_row_ + 1, 1)) &&
           std::ranges::is_permutation(names, column_names());
  }

  Square read_square() const {
    if (width() - first_column_ > rows() || rows() == 0) {
      throw InputError(
          {table_.file()},
          fmt::format("the matrix has {} and {}, but a graph's must be square",
                      counted(rows(), "row"), counted(width() - first_column_, "column")));
    }
    Square square{table_.where(0), rows()};
    square.names = first_column_ == 1 ? row_names() : column_names();
    const std::vector<std::size_t> columns = column_order();
    for (Index from = 0; from < rows(); ++from) {
      const std::size_t row = first_row_ + from;
      // A lower triangle may leave the rest of each row empty.
      const bool is_lower = std::ssize(table_.row(first_row_)) <= first_column_ + 1;
      require_cells(row, first_column_ + (is_lower ? from : rows() - (from + 1 == rows() ? 1 : 0)));
      for (Index to = 0; to < rows(); ++to) {
        const bool is_blank = is_gap(table_.cell(row, columns[to]));
        if (is_blank && from != to && !is_lower &&
            (to > from || !is_gap(table_.cell(table_.size() - 1, columns[0])))) {
          throw InputError(
              table_.where(row),
              fmt::format("column {} has no value; write 0 for no edge", columns[to] + 1));
        }
        square.add(from, to, is_blank ? 0 : number(row, columns[to]));
      }
    }
    return square;
  }

 private:
  bool starts_with_names() const {
    const Table::Cells first = table_.row(0);
    const Index count = rows();
    if (first.size() > 1 && is_word(first.back())) {
      return true;
    }
    // Numbers as names: after an empty or named corner, or counting the columns of one row too
    // many.
    const bool has_corner = !looks_numeric(first[0]) && std::ssize(first) == count && count > 2 &&
                            first[1] == table_.cell(1, 0) &&
                            first.back() == table_.cell(count - 1, 0) && !is_gap(table_.cell(1, 1));
    const bool counts =
        std::ssize(first) == count - 1 && count > 5 &&
        parse_integer(first[0]).value_or(-1) / 2 == 0 &&
        parse_integer(first.back()) == count - 2 + parse_integer(first[0]).value_or(-1);
    return has_corner || counts || name_key(first[0]) == "cellid";
  }

  std::vector<std::string> row_names() const {
    std::vector<std::string> names;
    for (std::size_t row = first_row_; first_column_ == 1 && row < table_.size(); ++row) {
      names.emplace_back(table_.cell(row, 0));
    }
    return names;
  }

  /// R leaves out the corner.
  std::vector<std::string> column_names() const {
    if (!has_header() || std::ssize(table_.row(0)) < rows()) {
      return {};
    }
    const Table::Cells names = table_.row(0).last(rows());
    return {names.begin(), names.end()};
  }

  /// The table's column for each node. Named columns may be in another order than the rows.
  std::vector<std::size_t> column_order() const {
    std::vector<std::size_t> order(rows());
    std::iota(order.begin(), order.end(), first_column_);
    const std::vector<std::string> of_rows = row_names();
    const std::vector<std::string> of_columns = column_names();
    if (of_rows != of_columns && std::ranges::is_permutation(of_rows, of_columns)) {
      for (std::size_t node = 0; node < order.size(); ++node) {
        order[node] =
            first_column_ + (std::ranges::find(of_columns, of_rows[node]) - of_columns.begin());
      }
    }
    return order;
  }

  void require_cells(std::size_t row, Index count) const {
    if (std::ssize(table_.row(row)) < count) {
      throw InputError(table_.where(row), fmt::format("this row has {}, but the matrix has {}",
                                                      counted(table_.row(row).size(), "value"),
                                                      counted(rows(), "row")));
    }
  }

  double number(std::size_t row, std::size_t column) const {
    const auto value = numbers_.parse(table_.cell(row, column));
    if (!value) {
      throw InputError(
          table_.where(row),
          fmt::format("column {}: {}", column + 1, numbers_.complaint(table_.cell(row, column))));
    }
    return *value;
  }

  Table table_;
  Numbers numbers_;
  Index first_row_ = 0;
  Index first_column_ = 0;
};

/// Up to four columns may also be edges or points, so the values must speak for a matrix.
int evidence_in_values(const Square& square, bool has_header) {
  constexpr Index kWidestEdgeList = 4;
  const bool has_fractional_ends = std::ranges::any_of(square.entries, [](const Entry& entry) {
    return entry.column < 2 && entry.value != std::floor(entry.value);
  });
  const bool is_symmetric = square.is_symmetric();
  if (square.size < 3) {
    return square.size == 2 && is_symmetric && has_fractional_ends ? RecordSource::kByValues : 0;
  }
  const bool is_binary =
      std::ranges::all_of(square.entries, [](const Entry& entry) { return entry.value == 1; });
  const bool is_wide = square.size > kWidestEdgeList;
  if (square.has_diagonal_of(0) || is_binary || (is_wide && !has_header) ||
      (is_symmetric && (is_wide || has_fractional_ends || square.has_diagonal_of(1)))) {
    return RecordSource::kByValues;
  }
  return !has_header && (is_symmetric || has_fractional_ends) ? Source::kPlausible : 0;
}

}  // namespace

int evidence_of_matrix(const DataFile& file, std::string_view head) {
  constexpr std::ptrdiff_t kShortestRowOfLargeMatrix = 100;  // In bytes.
  const bool is_cut = head.size() > DataFile::kHeadSize / 4;
  if (head.find('\0') != std::string_view::npos || trim(head).find_first_of("<{[") == 0 ||
      (is_cut && std::ranges::count(head, '\n') * kShortestRowOfLargeMatrix > std::ssize(head))) {
    return 0;
  }
  std::optional<Grid> grid;
  try {
    grid.emplace(is_cut ? file.text() : std::string(head), "", "auto");
    if (grid->triangle_side() > 0 || grid->has_matching_names()) {
      return RecordSource::kByValues;
    }
    return evidence_in_values(grid->read_square(), grid->has_header());
  } catch (const InputError&) {
    // A matrix with a flaw should still get the message about that flaw.
    constexpr Index kTooWideForEdges = 5;
    const bool is_nearly_square = grid && grid->rows() >= kTooWideForEdges &&
                                  std::abs(grid->width() - grid->rows()) <= 1 &&
                                  !grid->has_header();
    return is_nearly_square ? RecordSource::kByValues : 0;
  }
}

void read_text_matrices(std::string text, const std::string& file, const std::string& decimal,
                        const std::function<void(Square)>& take) {
  const Grid grid(std::move(text), file, decimal);
  if (grid.triangle_side() > 0) {
    grid.read_triangles(take);
  } else {
    take(grid.read_square());
  }
}

}  // namespace gromlet::formats
