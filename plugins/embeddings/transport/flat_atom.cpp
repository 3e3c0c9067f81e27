#include "flat_atom.hpp"

#include <algorithm>
#include <gromlet/blame.hpp>

namespace gromlet::transport {
namespace {

Atom empty_atom(const AtomSpace& space) {
  return {Matrix(space.nodes, space.nodes), Matrix(space.nodes, space.shape.columns()),
          space.shape.dense, std::vector<double>(space.nodes, 1.0 / space.nodes)};
}

}  // namespace

Prepared AtomSpace::prepare(std::span<const double> atom) const {
  Atom whole = empty_atom(*this);
  for (Index j = 0; j < nodes; ++j) {
    for (Index l = 0; l <= j; ++l) {
      const double forth = atom[j * nodes + l];
      const double back = atom[l * nodes + j];
      // Rounding alone must not make it directed, which takes twice the work.
      whole.structure(l, j) = std::abs(forth - back) <= 1e-9 * std::abs(forth) ? forth : back;
      whole.structure(j, l) = forth;
    }
  }
  std::ranges::copy(atom.subspan(structure_size()), whole.features.data());
  return distance.prepare_atom(whole);
}

Pooled AtomSpace::pool(const PreparedGraph& graph, const PreparedGraph& atom,
                       const PaddedMatrix& coupling) const {
  AtomStatistics statistics(empty_atom(*this));
  distance.accumulate(graph, atom, coupling, 1, statistics);
  Pooled pooled{Flat(size()), Flat(size())};
  Index at = 0;
  const auto add = [&](double sum, double weight) {
    pooled.mean[at] = weight > 0 ? sum / weight : 0;
    pooled.weight[at++] = weight;
  };
  for (Index j = 0; j < nodes; ++j) {
    for (Index l = 0; l < nodes; ++l) {
      add(statistics.structure_sum(j, l), statistics.structure_weight(j, l));
    }
  }
  for (Index j = 0; j < nodes; ++j) {
    for (Index column = 0; column < shape.columns(); ++column) {
      add(statistics.feature_sum(column, j), statistics.feature_weight[j]);
    }
  }
  return pooled;
}

Flat AtomSpace::coarsen(const PreparedGraph& graph) const {
  const Index rows = std::ssize(distance.node_order(graph));
  PaddedMatrix coupling(rows, nodes);
  // Row i spans [i, i + 1] · nodes, and column j spans [j, j + 1] · rows.
  for (Index i = 0; i < rows; ++i) {
    for (Index j = i * nodes / rows; j < nodes && j * rows < (i + 1) * nodes; ++j) {
      const Index overlap =
          std::min((i + 1) * nodes, (j + 1) * rows) - std::max(i * nodes, j * rows);
      coupling(i, j) = 1.0 * overlap / rows / nodes;
    }
  }
  const Atom atom = distance.coarsen(graph, coupling);
  Flat flat(atom.structure.values().begin(), atom.structure.values().end());
  flat.insert(flat.end(), atom.features.values().begin(), atom.features.values().end());
  return flat;
}

double AtomSpace::couple(const PreparedGraph& graph, const PreparedGraph& atom, WarmStart& state,
                         Context& context) const {
  return blaming(distance, [&] { return distance.improve(graph, atom, state, context); }).value;
}

void AtomSpace::clamp(std::span<double> atom, const AtomBox& box) const {
  for (Index at = 0; at < structure_size(); ++at) {
    atom[at] = std::clamp(atom[at], box.structure_low, box.structure_high);
  }
  for (Index at = structure_size(); at < size(); ++at) {
    const Index column = (at - structure_size()) % shape.columns();
    atom[at] = std::clamp(atom[at], box.feature_low[column], box.feature_high[column]);
  }
}

void add_scaled(double scale, std::span<const double> values, std::span<double> target) {
  for (std::size_t at = 0; scale != 0 && at < values.size(); ++at) {
    target[at] += scale * values[at];
  }
}

Flat mixture_of(const Matrix& atoms, std::span<const double> weights) {
  Flat mixture(atoms.columns());
  for (Index k = 0; k < atoms.rows(); ++k) {
    add_scaled(weights[k], atoms.row(k), mixture);
  }
  return mixture;
}

}  // namespace gromlet::transport
