#pragma once

// Figures that follow from results alone, whichever task gave them. Each has no panels where it
// does not apply.

#include <gromlet/figures.hpp>

#include "report/metrics.hpp"

namespace gromlet::report {

/// From the metrics `confusion` and `classes`.
Figure confusion_figure(const Value& metrics);

struct MatrixFile {
  std::string path;
  bool holds_distances = false;
  /// Whether the columns are the same graphs as the rows, not those of an earlier training.
  bool columns_are_rows = true;
};
/// A heat map of a .npy file with a row for each graph. It reads only the rows that it shows.
Figure matrix_figure(const MatrixFile& file, const GraphStream& graphs, std::uint64_t seed);

/// The keys of swept_values() in any of the results.
std::vector<std::string> swept_keys(const TaskResults& task);
/// The scores, or else the other metrics that vary, against one swept key.
Figure sweep_figure(const TaskResults& task, const std::string& key);
Figure sweep_time_figure(const TaskResults& task, const std::string& key);

}  // namespace gromlet::report
