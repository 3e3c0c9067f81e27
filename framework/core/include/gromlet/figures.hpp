#pragma once

// Figures as plain data, for Outputs::add_figure(). The host lays them out, escapes their text,
// thins what is too large to draw and says so in the caption. Numbers that are not finite are left
// out.

#include <cstdint>
#include <gromlet/atom.hpp>
#include <gromlet/graph.hpp>
#include <variant>

namespace gromlet {

class AtomDistance;
class Context;

/// What tells nodes, points, rows or columns apart. Each list is empty or has an entry for each.
struct Labels {
  std::vector<std::string> names = {};   ///< Shown on hover.
  std::vector<std::string> groups = {};  ///< A colour each, with a legend. "" is grey.
  std::vector<double> tints = {};        ///< In place of groups: places from 0 to 1 on a rainbow.
};

struct GraphDrawing {
  Index nodes = 0;
  std::vector<Edge> edges = {};  ///< Weights run from 0 to 1: heavier is darker and shorter.
  Labels labels = {};
  std::vector<double> mass = {};  ///< Scales the nodes' areas.
  bool keep_layout = false;       ///< Puts the nodes where the figure's last drawing had them.
  bool directed = false;          ///< Draws arrows.
  std::vector<std::string> edge_names =
      {};  ///< Empty, or one for each edge. Small graphs show them.
  std::vector<std::string> node_texts = {};  ///< Likewise for the nodes, such as their elements.
};

struct HeatMap {
  static constexpr Index kMostRows = 150;

  Matrix values;
  Labels rows = {};
  Labels columns = {};
  std::string row_title = {};
  std::string column_title = {};
  /// The ends of the colour scale; by default those of the values.
  std::optional<std::pair<double, double>> range = {};
  bool print_values = false;  ///< Where they fit.
};

struct ScatterPlot {
  static constexpr Index kMostPoints = 3000;

  Matrix points;  ///< A row each. More than two columns are shown by their principal components.
  Labels labels = {};
};

struct Curve {
  std::string name = {};  ///< For the legend.
  std::vector<double> x = {};
  std::vector<double> y = {};
  std::vector<double> spread = {};            ///< Half the height of the error bars.
  bool baseline = false;                      ///< Dashed and grey.
  bool dots = false;                          ///< Its points are not joined.
  std::vector<std::string> point_names = {};  ///< Shown on hover, for dots.
};

struct CurvePlot {
  std::string x_title = {};
  std::vector<Curve> curves = {};
  std::vector<std::string> x_names = {};  ///< If given, x counts these from 0.
  std::string y_title = {};
};

struct Panel {
  std::variant<GraphDrawing, HeatMap, ScatterPlot, CurvePlot> plot;
  std::string title = {};
  std::string subtitle = {};
};

/// A grid of panels with one legend. One without panels is skipped.
struct Figure {
  std::string name = {};  ///< For the file: figures/TASK-NAME.svg.
  std::string title = {};
  std::string caption = {};
  std::vector<Panel> panels = {};
  Index columns = 3;
};

/// With the nodes grouped by their first label.
GraphDrawing drawing_of(const Graph& graph);
/// Titled with the graph's id and class.
Panel panel_of(const Graph& graph);
/// Edges for a symmetric matrix, or else arcs, weighted against its strongest link: the largest
/// entry off the diagonal, or the smallest if the entries are `lengths`.
std::vector<Edge> edges_of(const Matrix& structure, bool lengths = false);
/// Those edges, with their directions and their heaviest bonds.
void set_edges_from(const Atom& atom, bool lengths, GraphDrawing& drawing);

/// An order of the nodes that keeps strongly linked ones together, so that blocks show. It takes
/// cubic time, so graphs too large for a heat map keep their order.
std::vector<int> block_order(const Matrix& structure, bool lengths = false);
/// The entries at these rows and columns.
Matrix submatrix(const Matrix& matrix, std::span<const int> rows, std::span<const int> columns);
/// For each row of a coupling, the tint of the column that takes most of its mass.
std::vector<double> matched_tints(const Matrix& coupling, std::span<const double> column_tints);
/// The tints that run along the rainbow in `order`.
std::vector<double> tints_along(std::span<const int> order);

/// A uniform sample of at most `most` of 0 ... count − 1, ascending.
std::vector<int> spread_sample(Index count, Index most, std::uint64_t seed);
/// The graphs at the places that spread_sample() gives. It makes one pass.
std::vector<Graph> sample_graphs(const GraphStream& graphs, Index most, std::uint64_t seed);
/// "all 40 graphs", or "a random sample of 150 of the 900 graphs".
std::string sample_phrase(Index shown, Index count);

/// The structure matrix that `distance` sees in a graph with features.
Matrix structure_of(const AtomDistance& distance, const Graph& graph);
/// Whether `distance` gives linked nodes the smaller structure entries, as path lengths do.
bool structure_is_length(const AtomDistance& distance, const Graph& graph);

/// An atom, and the few graphs nearest to it among those that it was offered.
struct AtomPortrait {
  static constexpr Index kGraphs = 3;

  Atom atom;
  std::string title = {};
  std::string subtitle = {};
  std::vector<Graph> graphs = {};  ///< The nearest first.
  std::vector<double> distances = {};
  std::vector<std::string> node_texts = {};  ///< What each of the atom's nodes is made of.

  void offer(const Graph& graph, double distance);
};

inline constexpr Index kMostPortraits = 12;

/// A row for each of the first atoms: a drawing, a heat map, and its graphs in the colours of the
/// atom's nodes. It costs one solve for each graph. The caller adds a name and a title.
Figure portrait_figure(std::span<const AtomPortrait> portraits, const AtomDistance& distance,
                       Context& context);

}  // namespace gromlet
