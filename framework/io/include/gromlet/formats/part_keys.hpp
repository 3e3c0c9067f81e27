#pragma once

#include <gromlet/interfaces/source.hpp>

namespace gromlet::formats {

/// The keys by which a source is asked for the parts of a graph. Each list holds names of fields,
/// or is "auto" or "none".
struct PartKeys {
  using Names = std::vector<std::string>;

  /// A key that the source declares itself, before or after this, keeps its own meaning.
  void declare(Schema& schema);
  /// For Source::parts_used().
  GraphParts asked() const;
  /// For one reading: what nobody wants is "none", and a model's arcs and loops are kept again.
  PartKeys settled_with(GraphSink& sink) const;

  static bool is_auto(const Names& names) {
    return names == Names{"auto"} || names == Names{"true"};
  }
  static bool is_none(const Names& names) {
    return names.empty() || names == Names{"none"} || names == Names{"false"};
  }

  Names edge_labels = {"auto"};
  Names edge_attributes = {"auto"};
  Names response = {"auto"};
  bool directed = false;
  bool loops = false;
};

}  // namespace gromlet::formats
