#include "statistics.hpp"

#include <algorithm>
#include <gromlet/numerics/simd.hpp>
#include <limits>

#include "problem.hpp"

namespace gromlet::fgw {
namespace {

/// At α = 0 or 1, the unused half of an atom still becomes the data's mean, at no cost to the
/// value.
constexpr double kLeastShare = 1e-30;

struct Scratch {
  PaddedMatrix column_sums;
  PaddedMatrix product;
  PaddedMatrix share;
  PaddedMatrix zero_share;
  PaddedMatrix atom_structure;
  PaddedMatrix reweighted;
};

Scratch& scratch() {
  thread_local Scratch memory;
  return memory;
}

const PaddedMatrix& column_sums(const PaddedMatrix& coupling) {
  PaddedMatrix& sums = scratch().column_sums;
  sums.reset(1, coupling.columns());
  add_column_sums(coupling, sums);
  return sums;
}

/// result += weight · ννᵀ
void add_mass_products(double weight, const PaddedMatrix& mass, PaddedMatrix& result) {
  simd::add_product(weight, simd::strided(mass).transposed(), mass.data(), result);
}

/// sum += weight · SᵀCS
void add_pooled(const Layer& layer, const PaddedMatrix& coupling, double weight,
                PaddedMatrix& sum) {
  PaddedMatrix& product = scratch().product;
  product.reset(coupling.rows(), coupling.columns());
  layer.add_times(1, coupling, product);
  simd::add_product(weight, simd::strided(coupling).transposed(), product.data(), sum);
}

void add_squared_structure(const Space& graph, const PaddedMatrix& coupling,
                           const PaddedMatrix& mass, double weight, AtomStatistics& statistics) {
  add_pooled(graph.structure, coupling, weight, statistics.structure_sum);
  for (const Layer& layer : graph.bonds) {
    add_pooled(layer, coupling, weight, statistics.bond_sum(layer.label));
    statistics.directed |= !layer.symmetric();
  }
  add_mass_products(weight, mass, statistics.structure_weight);
}

/// The KL loss is least at the mean too. Dividing by twice the entry gives its gradient.
void add_kl_structure(const Space& graph, const Space& atom, const PaddedMatrix& coupling,
                      const PaddedMatrix& mass, double weight, AtomStatistics& statistics) {
  const PaddedMatrix& structure = atom.structure.matrix(atom.nodes(), scratch().atom_structure);
  PaddedMatrix& sum = scratch().share;
  sum.reset(atom.nodes(), atom.nodes());
  add_pooled(graph.structure, coupling, 1, sum);
  for (Index j = 0; j < atom.nodes(); ++j) {
    for (Index l = 0; l < atom.nodes(); ++l) {
      const double pull = weight / (2 * (structure(j, l) + Objective::kLeastInLog));
      statistics.structure_sum(j, l) += pull * sum(j, l);
      statistics.structure_weight(j, l) += pull * mass(0, j) * mass(0, l);
    }
  }
}

void add_features(const Space& graph, const PaddedMatrix& coupling, const PaddedMatrix& mass,
                  double weight, AtomStatistics& statistics) {
  const Index nodes = coupling.columns();
  simd::add_product(weight, simd::strided(graph.features), coupling.data(), statistics.feature_sum);
  for (Index j = 0; j < nodes; ++j) {
    statistics.feature_weight[j] += weight * mass(0, j);
  }
  for (Index position = 0; position < std::ssize(graph.indicators.columns) &&
                           graph.indicators.columns[position] < graph.indicator_columns;
       ++position) {
    double* sum = statistics.indicator_sum(graph.indicators.columns[position]);
    for (const Entry& entry : graph.indicators.at(position)) {
      const double* row = coupling.row(entry.row);
      const double factor = weight * entry.value;
      for (Index j = 0; j < nodes; ++j) {
        sum[j] += factor * row[j];
      }
    }
  }
}

double residual_weight(double residual, double q) {
  constexpr double kSmallestResidual = 1e-9;
  const double size = std::max(std::abs(residual), kSmallestResidual);
  return q == 1 ? 0.5 / size : q / 2 * std::pow(size, q - 2);
}

void add_reweighted_structure(const Space& graph, const Space& atom, double q,
                              const PaddedMatrix& coupling, double weight,
                              AtomStatistics& statistics) {
  const Index nodes = atom.nodes();
  const PaddedMatrix& structure = atom.structure.matrix(nodes, scratch().atom_structure);
  // share(j, l) is the mass of the node pairs with this value that are sent to (j, l).
  const auto add_value = [&](double value, const PaddedMatrix& share) {
    Matrix* histogram =
        q == 1 ? &statistics.structure_histogram.try_emplace(value, nodes, nodes).first->second
               : nullptr;
    for (Index j = 0; j < nodes; ++j) {
      for (Index l = 0; l < nodes; ++l) {
        const double mass = weight * std::max(share(j, l), 0.0);
        const double pull = mass * residual_weight(value - structure(j, l), q);
        statistics.structure_sum(j, l) += pull * value;
        statistics.structure_weight(j, l) += pull;
        if (histogram != nullptr) {
          (*histogram)(j, l) += mass;
        }
      }
    }
  };
  PaddedMatrix& product = scratch().product;
  PaddedMatrix& share = scratch().share;
  PaddedMatrix& zero_share = scratch().zero_share;
  zero_share.reset(nodes, nodes);
  add_mass_products(1, column_sums(coupling), zero_share);
  for_each_value(graph.structure, [&](double value, std::span<const Entry> entries) {
    product.reset(coupling.rows(), nodes);
    simd::add_product(1 / value, entries, coupling, product);
    share.reset(nodes, nodes);
    simd::add_product(1, simd::strided(coupling).transposed(), product.data(), share);
    simd::blend(1, zero_share, -1, share);
    add_value(value, share);
  });
  add_value(0, zero_share);
}

const PaddedMatrix& reweighted(const Space& graph, const Space& atom, double q,
                               const PaddedMatrix& coupling) {
  PaddedMatrix& result = scratch().reweighted;
  squared_feature_distances(graph, atom, 1, result);
  for (Index i = 0; i < coupling.rows(); ++i) {
    for (Index j = 0; j < coupling.columns(); ++j) {
      const double mass = coupling(i, j);
      result(i, j) =
          mass > 0 ? mass * residual_weight(std::sqrt(std::max(result(i, j), 0.0)), q) : 0;
    }
  }
  return result;
}

}  // namespace

void accumulate(const Space& graph, const Space& atom, const Objective& objective,
                const PaddedMatrix& coupling, double weight, AtomStatistics& statistics) {
  const double structure_weight = weight * std::max(objective.alpha, kLeastShare);
  const double feature_weight = weight * std::max(1 - objective.alpha, kLeastShare);
  statistics.directed |= !graph.structure.symmetric();
  if (objective.q == 2) {
    const PaddedMatrix& mass = column_sums(coupling);
    if (objective.is_kl()) {
      add_kl_structure(graph, atom, coupling, mass, structure_weight, statistics);
    } else {
      add_squared_structure(graph, coupling, mass, structure_weight, statistics);
    }
    add_features(graph, coupling, mass, feature_weight, statistics);
    return;
  }
  if (objective.edge_labels) {
    throw InputError("atoms learn edge labels only under 'q: 2'");
  }
  add_reweighted_structure(graph, atom, objective.q, coupling, structure_weight, statistics);
  const PaddedMatrix& pulls = reweighted(graph, atom, objective.q, coupling);
  add_features(graph, pulls, column_sums(pulls), feature_weight, statistics);
}

Atom coarsen(const Space& graph, const PaddedMatrix& coupling) {
  const Index nodes = coupling.columns();
  const Index dense = graph.features.rows();
  const PaddedMatrix& mass = column_sums(coupling);
  Atom atom{Matrix(nodes, nodes),
            Matrix(nodes, dense + graph.indicator_columns),
            dense,
            {mass.data(), mass.data() + nodes}};
  AtomStatistics statistics(atom);
  add_squared_structure(graph, coupling, mass, 1, statistics);
  add_features(graph, coupling, mass, 1, statistics);
  statistics.directed |= !graph.structure.symmetric();
  statistics.update_structure(
      atom, [](const AtomStatistics::Cell& cell) { return cell.sum / cell.weight; });
  for (Index j = 0; j < nodes; ++j) {
    for (Index column = 0; column < atom.features.columns(); ++column) {
      atom.features(j, column) = statistics.feature_sum(column, j) / atom.mass[j];
    }
  }
  return atom;
}

void widen(const Space& graph, AtomBox& box) {
  const Index dense = graph.features.rows();
  if (box.feature_low.empty()) {
    box.feature_low.assign(dense, std::numeric_limits<double>::infinity());
    box.feature_high.assign(dense, -std::numeric_limits<double>::infinity());
    box.feature_low.resize(dense + graph.indicator_columns, 0.0);
    box.feature_high.resize(dense + graph.indicator_columns, 0.0);
  }
  const auto include = [&](Index column, double value) {
    box.feature_low[column] = std::min(box.feature_low[column], value);
    box.feature_high[column] = std::max(box.feature_high[column], value);
  };
  for (const Entry& entry : graph.structure.entries) {
    box.structure_low = std::min(box.structure_low, entry.value);
    box.structure_high = std::max(box.structure_high, entry.value);
  }
  for (Index column = 0; column < dense; ++column) {
    for (Index node = 0; node < graph.nodes(); ++node) {
      include(column, graph.features(column, node));
    }
  }
  for (const Entry& entry : graph.indicators.entries) {
    if (entry.column < graph.indicator_columns) {
      include(dense + entry.column, entry.value);
    }
  }
}

}  // namespace gromlet::fgw
