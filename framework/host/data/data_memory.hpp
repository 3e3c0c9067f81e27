#pragma once

// How a model's training data was read, so that new data can be read alike.

#include "host/data/dataset.hpp"

namespace gromlet::host {

/// {use, settings, fields}: the source, its parameters that are not at their defaults, and the
/// fields that they came to stand for. No path is among them.
Value reading_of(const Dataset& data);
/// The `data` of a model file: {reading, profile}.
Value remember_data(const Dataset& data);

/// Ways to read `given` for a model that remembers `memory`, the closest to that first. The keys
/// that `given` has always win. Throws InputError if there is no way.
std::vector<DataPlan> plan_readings(const Value& given, const Value& memory,
                                    const Registry& registry);
/// Warns if it has to pass over a reading.
std::unique_ptr<const Dataset> read_first_that_works(std::span<const DataPlan> readings,
                                                     Context& context);

}  // namespace gromlet::host
