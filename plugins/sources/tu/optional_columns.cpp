#include "optional_columns.hpp"

#include <fmt/core.h>

#include <cmath>
#include <gromlet/formats/row_file.hpp>
#include <gromlet/text.hpp>

namespace gromlet::tu {
namespace {

using formats::PartKeys;

std::vector<int> chosen_positions(const OptionalFile& source, const formats::RowFile& file) {
  const int width = static_cast<int>(file.fields().size());
  std::vector<int> positions;
  if (PartKeys::is_auto(source.columns)) {
    for (int column = 1; column <= width; ++column) {
      if (column != source.used_column) {
        positions.push_back(column - 1);
      }
    }
    return positions;
  }
  for (const std::string& name : source.columns) {
    const long column = parse_integer(name).value_or(0);
    if (column < 1 || column > width) {
      file.fail(fmt::format("'{}' names {}, but the columns are 1 to {}", source.key,
                            in_quotes(name), width));
    }
    positions.push_back(static_cast<int>(column) - 1);
  }
  return positions;
}

/// Calls `take` on each row. False if the file is left out.
bool for_each_optional_row(
    const OptionalFile& source, const std::string& decimal, GraphSink& sink,
    const std::function<void(const formats::RowFile&, const std::vector<int>& positions)>& take) {
  const bool is_auto = PartKeys::is_auto(source.columns);
  if (PartKeys::is_none(source.columns) || source.columns == PartKeys::Names{"0"} ||
      (is_auto && !source.file)) {
    return false;
  }
  if (!source.file) {
    throw InputError(
        fmt::format("'{}' names a column, but there is no NAME_{}.txt", source.key, source.part));
  }
  try {
    formats::RowFile file(*source.file, decimal);
    std::vector<int> positions;
    for (Index row = 0; row < source.rows; ++row) {
      file.require_row(source.rows, source.items);
      if (row == 0) {
        positions = chosen_positions(source, file);
      }
      if (positions.empty()) {
        return false;
      }
      take(file, positions);
    }
    file.require_end(source.rows, source.items);
  } catch (const InputError& error) {
    if (!is_auto) {
      throw;
    }
    sink.warn(fmt::format("{}; so the file is left out", error.what()));
    return false;
  }
  sink.record(source.key, source.part);
  return true;
}

}  // namespace

std::vector<std::vector<std::string>> read_label_columns(const OptionalFile& source,
                                                         GraphSink& sink) {
  std::vector<std::vector<std::string>> columns;
  const bool is_read =
      for_each_optional_row(source, "auto", sink, [&](const auto& file, const auto& positions) {
        columns.resize(positions.size());
        for (std::size_t column = 0; column < positions.size(); ++column) {
          columns[column].emplace_back(file.fields()[positions[column]]);
        }
      });
  return is_read ? std::move(columns) : decltype(columns)();
}

NumberColumns read_number_columns(const OptionalFile& source, const std::string& decimal,
                                  bool allows_gaps, GraphSink& sink) {
  NumberColumns columns;
  std::vector<double> row;
  const bool is_read =
      for_each_optional_row(source, decimal, sink, [&](const auto& file, const auto& positions) {
        columns.positions = positions;
        row.clear();
        for (const int position : positions) {
          const std::string_view text = file.fields()[position];
          const bool is_gap =
              allows_gaps && (text.empty() || text == "NA" || lowercase(text) == "nan");
          row.push_back(is_gap ? NAN : file.real(position));
          if (!is_gap && !(std::abs(row.back()) <= Graph::kLargestValue)) {
            file.fail(in_quotes(text) + " is not finite; replace it with a number");
          }
        }
        columns.values.append_row(row);
      });
  return is_read ? std::move(columns) : NumberColumns();
}

}  // namespace gromlet::tu
