#pragma once

#include <gromlet/matrix.hpp>

#include "host/plan/builder.hpp"

namespace gromlet::host {

/// A pipeline's `data`, checked but not yet read.
struct DataPlan {
  Built source;
  std::optional<int> limit;
  std::optional<bool> stream;  ///< Empty leaves it to the source.
  std::string checksum;        ///< Of an earlier run, or empty.
  Value remembered;            ///< For GraphSink::remembered(): a map by parameter, or null.
  /// The source's parameters that say how to read: neither defaults, nor where the data is.
  Value own_settings = Value::map();
  /// For graphs that were read before and are now in memory: their reading_of(). Otherwise null.
  Value earlier_reading;
  GraphParts used_parts;  ///< By the methods and tasks that will get the graphs.
  /// Read too if the data has them, for those who show or convert it. The checksum leaves them out.
  GraphParts extra_parts;

  explicit operator bool() const { return static_cast<bool>(source); }
  /// With every default, and without the checksum.
  Value resolved() const;
};

/// Picks the source that `spec` names, or the one that claims its `path` or finds its `name`.
DataPlan plan_data(const Value& given, const Builder& builder);

/// The `data` for a command's DATA argument: a path if there is one, and else a data set's name.
Value data_argument(const std::string& argument);

}  // namespace gromlet::host
