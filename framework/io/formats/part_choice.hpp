#pragma once

// What `auto` takes as edge labels, edge attributes and responses.

#include "choice.hpp"
#include "picker.hpp"

namespace gromlet::formats {

/// Whether it holds numbers with fractions that seldom repeat. Ratings in halves repeat, and are
/// classes.
bool holds_measurements(const Field& field);

struct Pickers {
  Picker& graphs;
  Picker& nodes;
  Picker& edges;
};

/// Call it after the other roles have their fields. It takes no field that would fail to be read.
void choose_obvious_parts(const Records& records, const Roles& roles, const Pickers& pickers,
                          Choice& choice);

}  // namespace gromlet::formats
