#pragma once

#include "space.hpp"

namespace gromlet::fgw {

/// Walks along `edges`. The structure's row means are always a channel; the features are if asked.
Descriptors describe(const Space& space, const Adjacency& adjacency, bool with_features);
Descriptors describe_atom(const Space& space);

/// Along the structure itself, without features and positions.
Descriptors walked_structure(const Space& space);

/// Adds the squared distances between the nodes' descriptors, on the channels that both have. Terms
/// that are constant along a row or a column whose sum is fixed are left out.
void add_descriptor_cost(const Descriptors& first, const Descriptors& second,
                         const Objective& objective, PaddedMatrix& cost);

/// Matches the two lines of nodes. It finds communities, which look alike to every descriptor.
void position_cost(const Space& first, const Space& second, PaddedMatrix& cost);

}  // namespace gromlet::fgw
