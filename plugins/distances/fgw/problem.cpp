#include "problem.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <gromlet/memory.hpp>
#include <gromlet/numerics/simd.hpp>
#include <gromlet/random.hpp>

#include "descriptors.hpp"

namespace gromlet::fgw {
namespace {

void multiply(const PaddedMatrix& coupling, const PaddedMatrix& right, PaddedMatrix& result) {
  simd::add_product(1, simd::strided(coupling), right.data(), result);
}

void multiply(std::span<const Entry> plan, const PaddedMatrix& right, PaddedMatrix& result) {
  simd::add_product(1, plan, right, result);
}

}  // namespace

void add_column_sums(const PaddedMatrix& coupling, PaddedMatrix& sums) {
  const double one = 1;
  simd::add_product(1, {&one, 1, coupling.rows(), 0, 0}, coupling.data(), sums);
}

void add_column_sums(std::span<const Entry> plan, PaddedMatrix& sums) {
  for (const Entry& entry : plan) {
    sums(0, entry.column) += entry.value;
  }
}

void squared_feature_distances(const Space& first, const Space& second, double scale,
                               PaddedMatrix& result) {
  simd::squared_distances(scale, first.features, second.features, result);
  const Indicators& left = first.indicators;
  const Indicators& right = second.indicators;
  if (left.entries.empty() && right.entries.empty()) {
    return;
  }
  for (Index i = 0; i < first.nodes(); ++i) {
    double* row = result.row(i);
    const double own = left.squared_norms[i];
    for (Index j = 0; j < second.nodes(); ++j) {
      row[j] += scale * (own + right.squared_norms[j]);
    }
  }
  for (Index position = 0; position < std::ssize(left.columns); ++position) {
    const auto others = right.of_column(left.columns[position]);
    for (const Entry& mine : left.at(position)) {
      double* row = result.row(mine.row);
      const double factor = 2 * scale * mine.value;
      for (const Entry& other : others) {
        row[other.row] -= factor * other.value;
      }
    }
  }
}

double require_room(Index rows, Index columns, double held) {
  // The cost, two gradients, two couplings, a product and a start; and C2 with its powers.
  const double values = columns * (7.0 * rows + 3.0 * columns);
  if (values > held) {
    require_memory((values - held) * sizeof(double),
                   fmt::format("coupling {} nodes to {}", rows, columns),
                   "for graphs this large, use a dictionary of small atoms or a graph kernel");
  }
  return values;
}

void Problem::reset(const Space& first, const Space& second, const Objective& objective) {
  if (first.features.rows() != second.features.rows()) {
    throw InputError("the graphs have different numbers of feature columns");
  }
  most_values_ = std::max(most_values_, require_room(first.nodes(), second.nodes(), most_values_));
  first_ = &first;
  second_ = &second;
  objective_ = &objective;
  marginals = {first.mass, second.mass};
  free_columns = objective.free_columns;
  seed = mix(first.hash, second.hash);
  second_structure_ = &second.structure_matrix(second_structure_copy_);
  set_feature_cost();

  needs_column_sums_ = objective.q != 2 || free_columns;
  constant = objective.alpha * ((objective.q == 2 ? first.structure_moment : 0) +
                                (needs_column_sums_ ? 0 : second.structure_moment));
  if (needs_column_sums_) {
    second_losses_.reset(second.nodes(), second.nodes());
    for (const Entry& entry : second.structure) {
      second_losses_(entry.row, entry.column) = objective.loss(entry.value);
    }
  }
  if (objective.q != 2 && !first.structure.empty()) {
    write_correction(first.structure.front().value, first_correction_);
  }
}

void Problem::set_feature_cost() {
  const double weight = 1 - objective_->alpha;
  if (weight == 0) {
    linear.reset(first_->nodes(), second_->nodes());
    return;
  }
  const bool is_squared = objective_->q == 2;
  squared_feature_distances(*first_, *second_, is_squared ? weight : 1, linear);
  if (!is_squared) {
    for (Index i = 0; i < linear.rows(); ++i) {
      for (Index j = 0; j < linear.columns(); ++j) {
        linear(i, j) = weight * objective_->loss(std::sqrt(std::max(linear(i, j), 0.0)));
      }
    }
  }
}

void Problem::write_correction(double value, PaddedMatrix& correction) const {
  const Index nodes = second_->nodes();
  correction.reset(nodes, nodes);
  for (Index j = 0; j < nodes; ++j) {
    std::fill_n(correction.row(j), nodes, objective_->loss(value) / value);
  }
  for (const auto& [j, l, entry] : second_->structure) {
    correction(j, l) = (objective_->loss(value - entry) - second_losses_(j, l)) / value;
  }
}

template <class Coupling>
void Problem::any_gradient(const Coupling& coupling, PaddedMatrix& result) const {
  const double alpha = objective_->alpha;
  const Index rows = linear.rows();
  const Index columns = linear.columns();
  result.assign(linear);
  if (alpha == 0) {
    return;
  }
  thread_local PaddedMatrix product;
  thread_local PaddedMatrix column_sums;
  thread_local PaddedMatrix column_losses;
  thread_local PaddedMatrix correction;
  if (needs_column_sums_) {
    column_sums.reset(1, columns);
    add_column_sums(coupling, column_sums);
    column_losses.reset(1, columns);
    multiply(column_sums, second_losses_, column_losses);
    const double one = 1;
    simd::add_product(2 * alpha, {&one, rows, 1, 0, 0}, column_losses.data(), result);
  }
  if (objective_->q == 2) {
    product.reset(rows, columns);
    multiply(coupling, *second_structure_, product);
    first_->add_structure_times(-4 * alpha, product, result);
    return;
  }
  for_each_structure_value(*first_, [&](double value, std::span<const Entry> entries) {
    product.reset(rows, columns);
    const bool is_first = value == first_->structure.front().value;
    if (!is_first) {
      write_correction(value, correction);
    }
    multiply(coupling, is_first ? first_correction_ : correction, product);
    simd::add_product(2 * alpha, entries, product, result);
  });
}

void Problem::gradient(const PaddedMatrix& coupling, PaddedMatrix& result) const {
  any_gradient(coupling, result);
}

void Problem::gradient(std::span<const Entry> plan, PaddedMatrix& result) const {
  any_gradient(plan, result);
}

bool Problem::start_cost(int variant, PaddedMatrix& result) const {
  if (variant == 0) {
    result.assign(linear);
    add_descriptor_cost(*first_, *second_, *objective_, result);
  } else if (variant == 1) {
    position_cost(*first_, *second_, result);
  }
  return variant <= 1;
}

}  // namespace gromlet::fgw
