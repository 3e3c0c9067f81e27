#pragma once

// The files that hold a graph's details: edge labels, edge attributes and graph attributes.

#include <gromlet/formats/files.hpp>
#include <gromlet/formats/part_keys.hpp>
#include <gromlet/matrix.hpp>

namespace gromlet::tu {

/// One such file, and what the user said of it.
struct OptionalFile {
  std::optional<formats::DataFile> file;
  const char* part;  ///< As in NAME_PART.txt.
  const char* key;
  formats::PartKeys::Names columns;  ///< From 1; or auto or none.
  Index rows;
  const char* items;    ///< What each row stands for: "edges".
  int used_column = 0;  ///< One that auto leaves out, from 1.
};

// Under auto, a file that cannot be read costs a warning, and gives no columns.

/// By column, then row.
std::vector<std::vector<std::string>> read_label_columns(const OptionalFile& source,
                                                         GraphSink& sink);

struct NumberColumns {
  std::vector<int> positions;  ///< In the file, from 0.
  Matrix values;
};
/// With `allows_gaps`, a missing value is NaN.
NumberColumns read_number_columns(const OptionalFile& source, const std::string& decimal,
                                  bool allows_gaps, GraphSink& sink);

}  // namespace gromlet::tu
