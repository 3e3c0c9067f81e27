#pragma once

// Points as text. The readers add graphs with their nodes and coordinates, and no edges.

#include <gromlet/formats/record_source.hpp>

namespace gromlet::formats {

/// A column is a name, a number from 1, or auto.
struct PointColumns {
  std::vector<std::string> coordinates = {"auto"};
  std::string graph = "auto";
};

/// Called when a graph has all its points.
using OnCloud = std::function<void()>;

/// A score for Source::claims().
int evidence_of_points(std::string_view head);
void read_point_table(std::string text, const std::string& file, const PointColumns& columns,
                      const std::string& decimal, Records& records, GraphSink& sink,
                      const OnCloud& done);

/// Frames of a count, a comment, and a line "element x y z" for each atom.
bool is_xyz(std::string_view text);
void read_xyz(std::string_view text, Records& records, const OnCloud& done);

}  // namespace gromlet::formats
