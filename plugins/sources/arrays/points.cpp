// Clouds of points. Their distances are the graph's structure, and near points are joined.

#include <algorithm>
#include <cmath>
#include <gromlet/plugin.hpp>
#include <gromlet/text.hpp>

#include "array_source.hpp"
#include "nearest.hpp"
#include "point_text.hpp"

namespace gromlet::formats {
namespace {

class Points final : public ArraySource {
  void declare(Schema& schema) override {
    ArraySource::declare(schema);
    schema.parameter(
        "coordinates", columns_.coordinates,
        "Their columns, by name or number from 1. auto takes x, y and z, or else all numbers.");
    schema.parameter("graph", columns_.graph,
                     "The column that says which cloud a row is in; or none.");
    schema.parameter("neighbors", neighbors_, "Join each point to this many nearest ones.")
        .at_least(1);
    schema.parameter("radius", radius_, "Join the points within this distance instead.").above(0);
  }

  /// Square arrays are matrices, and whole numbers may be edges.
  bool fits(const NpyArray& outline) const override {
    const std::vector<Index>& shape = outline.shape;
    return (shape.size() == 2 || shape.size() == 3) && (shape.back() == 2 || shape.back() == 3) &&
           shape.back() != shape[shape.size() - 2] && (outline.has_floats || shape.back() == 3);
  }

  Stack stack_of(const NpyArray& array, const DataFile& file, Records& records,
                 GraphSink& /*sink*/) const override {
    const std::vector<Index>& shape = array.shape;
    const auto is_usable = [](double value) { return std::abs(value) <= Graph::kLargestValue; };
    if ((shape.size() != 2 && shape.size() != 3) ||
        !std::ranges::all_of(array.numbers, is_usable)) {
      throw InputError(
          {file.path()},
          "expected finite numbers, with a row for each point; or a stack of such arrays");
    }
    return {shape.size() == 2 ? 1 : shape[0], [&](Index cloud) {
              Matrix points(shape[shape.size() - 2], shape.back());
              const Index count = std::ssize(points.values());
              std::copy_n(array.numbers.begin() + cloud * count, count, points.data());
              records.add_numbered_nodes(points.rows(), 0, 0);
              records.shapes.back().coordinates = std::move(points);
              join_near_points(records);
            }};
  }

  int recognizes_text(const DataFile& file, std::string_view head) const override {
    if (file.extension() == ".xyz") {
      return kByColumns;
    }
    return head.find('\0') == std::string_view::npos ? evidence_of_points(head) : 0;
  }

  void parse_other(const DataFile& file, const std::vector<DataFile>& /*others*/, Records& records,
                   GraphSink& sink) const override {
    const auto done = [&] { join_near_points(records); };
    if (std::string text = file.text(); is_xyz(text)) {
      read_xyz(text, records, done);
    } else {
      read_point_table(std::move(text), file.path(), columns_, field_roles().decimal, records, sink,
                       done);
    }
  }

  void finish(const std::vector<DataFile>& others, Records& records,
              GraphSink& sink) const override {
    ArraySource::finish(others, records, sink);
    sink.record("edges", radius_ ? "within " + format_real(*radius_)
                                 : "to the " + std::to_string(neighbors_) + " nearest");
  }

  void join_near_points(Records& records) const {
    if (records.shapes.back().nodes == 0) {
      return;
    }
    for (const Edge& edge : nearest_edges(records.shapes.back().coordinates, neighbors_, radius_)) {
      records.add_weighted_edge(edge, 0);
      records.mark_two_way();
    }
  }

  PointColumns columns_;
  int neighbors_ = 6;
  std::optional<double> radius_;
};

GROMLET_COMPONENT(Points, "points", "Reads clouds of points from CSV, NumPy or XYZ.");

}  // namespace
}  // namespace gromlet::formats
