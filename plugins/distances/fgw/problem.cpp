#include "problem.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <gromlet/memory.hpp>
#include <gromlet/numerics/simd.hpp>
#include <gromlet/random.hpp>
#include <numeric>

#include "descriptors.hpp"

namespace gromlet::fgw {
namespace {

void multiply(const PaddedMatrix& coupling, const PaddedMatrix& right, PaddedMatrix& result) {
  simd::add_product(1, simd::strided(coupling), right.data(), result);
}

void multiply(std::span<const Entry> plan, const PaddedMatrix& right, PaddedMatrix& result) {
  simd::add_product(1, plan, right, result);
}

void add_row_sums(const PaddedMatrix& coupling, std::vector<double>& sums) {
  for (Index i = 0; i < coupling.rows(); ++i) {
    sums[i] += std::reduce(coupling.row(i), coupling.row(i) + coupling.columns());
  }
}

void add_row_sums(std::span<const Entry> plan, std::vector<double>& sums) {
  for (const Entry& entry : plan) {
    sums[entry.row] += entry.value;
  }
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
  guide_ = nullptr;
  set_feature_cost();

  needs_column_sums_ = objective.q != 2 || free_columns;
  needs_row_sums_ = objective.q == 2 && objective.free_rows;
  constant =
      objective.alpha * ((objective.q == 2 && !needs_row_sums_ ? first.structure_moment : 0) +
                         (needs_column_sums_ ? 0 : second.moment_as_second));
  static const Layer kEmpty;
  term_count_ = 0;
  products_.clear();
  auto left = first.layers(objective);
  auto right = second.layers(objective);
  while (objective.alpha > 0 && !(left.empty() && right.empty())) {
    const bool has_left = right.empty() || (!left.empty() && left[0].label <= right[0].label);
    const bool has_right = !has_left || (!right.empty() && left[0].label == right[0].label);
    // A label that only one graph has adds just to the constant, if the marginals are fixed.
    if ((has_left && has_right) || needs_column_sums_) {
      add_terms(has_left ? left[0] : kEmpty, has_right ? right[0] : kEmpty);
    }
    left = left.subspan(has_left ? 1 : 0);
    right = right.subspan(has_right ? 1 : 0);
  }
}

void Problem::take_matrices(const Matrix& cost, double scale, const PaddedMatrix& guide) {
  guide_ = &guide;
  for (Index i = 0; i < cost.rows(); ++i) {
    std::ranges::transform(cost.row(i), linear.row(i),
                           [&](double value) { return scale * (1 - objective_->alpha) * value; });
  }
}

void Problem::add_terms(const Layer& left, const Layer& right) {
  if (left.symmetric() && right.symmetric()) {
    add_term(left, right, 2 * objective_->alpha);
  } else {
    add_term(left, right.transpose(), objective_->alpha);
    add_term(left.transpose(), right, objective_->alpha);
  }
}

void Problem::add_term(const Layer& left, const Layer& right, double weight) {
  const Index nodes = second_->nodes();
  if (term_count_ == terms_.size()) {
    if (term_count_ > 0) {
      require_memory(3.0 * sizeof(double) * nodes * nodes,
                     "a matrix for each edge label and direction",
                     "for graphs this large, use a dictionary of small atoms or a graph kernel");
    }
    terms_.emplace_back();
  }
  Term& term = terms_[term_count_++];
  term.left = &left;
  term.right = &right;
  term.weight = weight;
  if (left.factor && right.factor) {
    products_.push_back({&*left.factor, &*right.transpose().factor, -2 * weight});
  }
  term.own_factor = right.dense.empty() || objective_->is_kl() ? nullptr : &right.dense;
  if (objective_->is_kl()) {
    term.copied_factor.reset(nodes, nodes);
    for (Index j = 0; j < nodes; ++j) {
      std::fill_n(term.copied_factor.row(j), nodes, std::log(Objective::kLeastInLog));
    }
    for (const auto& [j, l, value] : right.entries) {
      term.copied_factor(j, l) = std::log(value + Objective::kLeastInLog);
    }
  } else if (objective_->q == 2) {
    right.matrix(nodes, term.copied_factor);
  }
  if (needs_column_sums_) {
    term.losses.reset(nodes, nodes);
    for (const auto& [j, l, value] : right.entries) {
      term.losses(j, l) = objective_->second_term(value);
    }
  }
  if (needs_row_sums_ && !left.dense.empty()) {
    term.row_losses.reset(first_->nodes(), first_->nodes());
    for (const auto& [i, k, value] : left.entries) {
      term.row_losses(k, i) = objective_->first_term(value);
    }
  }
  if (objective_->q != 2 && !left.entries.empty()) {
    write_correction(term, left.entries.front().value, term.first_correction);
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

void Problem::write_correction(const Term& term, double value, PaddedMatrix& correction) const {
  const Index nodes = second_->nodes();
  correction.reset(nodes, nodes);
  for (Index j = 0; j < nodes; ++j) {
    std::fill_n(correction.row(j), nodes, objective_->loss(value) / value);
  }
  for (const auto& [j, l, entry] : term.right->entries) {
    correction(j, l) = (objective_->loss(value - entry) - term.losses(j, l)) / value;
  }
}

template <class Coupling>
void Problem::add_marginal_terms(const Coupling& coupling, PaddedMatrix& result) const {
  thread_local PaddedMatrix column_sums;
  thread_local PaddedMatrix column_losses;
  thread_local std::vector<double> row_sums;
  thread_local PaddedMatrix row_losses;
  column_sums.reset(1, result.columns());
  add_column_sums(coupling, column_sums);
  const double one = 1;
  for (const Term& term : std::span(terms_).first(term_count_)) {
    column_losses.reset(1, result.columns());
    multiply(column_sums, term.losses, column_losses);
    simd::add_product(term.weight, {&one, result.rows(), 1, 0, 0}, column_losses.data(), result);
  }
  if (!needs_row_sums_) {
    return;
  }
  row_sums.assign(result.rows(), 0.0);
  row_losses.reset(1, result.rows());
  add_row_sums(coupling, row_sums);
  for (const Term& term : std::span(terms_).first(term_count_)) {
    if (!term.left->dense.empty()) {
      simd::add_product(term.weight, {row_sums.data(), 1, result.rows()}, term.row_losses.data(),
                        row_losses);
      continue;
    }
    for (const auto& [i, k, value] : term.left->entries) {
      row_losses(0, i) += term.weight * objective_->first_term(value) * row_sums[k];
    }
  }
  std::fill_n(column_sums.data(), result.columns(), 1.0);
  simd::add_product(1, {row_losses.data(), result.rows(), 1, 1, 0}, column_sums.data(), result);
}

template <class Coupling>
void Problem::any_gradient(const Coupling& coupling, PaddedMatrix& result) const {
  thread_local PaddedMatrix product;
  thread_local PaddedMatrix correction;
  result.assign(linear);
  if (needs_column_sums_ && term_count_ > 0) {
    add_marginal_terms(coupling, result);
  }
  for (const Term& term : std::span(terms_).first(term_count_)) {
    if (objective_->q == 2) {
      product.reset(result.rows(), result.columns());
      multiply(coupling, term.own_factor != nullptr ? *term.own_factor : term.copied_factor,
               product);
      term.left->add_times((objective_->is_kl() ? -1 : -2) * term.weight, product, result);
      continue;
    }
    for_each_value(*term.left, [&](double value, std::span<const Entry> entries) {
      product.reset(result.rows(), result.columns());
      const bool is_first = value == term.left->entries.front().value;
      if (!is_first) {
        write_correction(term, value, correction);
      }
      multiply(coupling, is_first ? term.first_correction : correction, product);
      simd::add_product(term.weight, entries, product, result);
    });
  }
}

void Problem::gradient(const PaddedMatrix& coupling, PaddedMatrix& result) const {
  any_gradient(coupling, result);
}

void Problem::gradient(std::span<const Entry> plan, PaddedMatrix& result) const {
  any_gradient(plan, result);
}

bool Problem::start_cost(int variant, PaddedMatrix& result) const {
  if (guide_ != nullptr && variant == 0) {
    gradient(*guide_, result);
  } else if (guide_ != nullptr && variant == 1) {
    result.assign(linear);
    add_descriptor_cost(walked_structure(*first_), walked_structure(*second_), *objective_, result);
  } else if (variant == 0) {
    result.assign(linear);
    add_descriptor_cost(first_->descriptors, second_->descriptors, *objective_, result);
  } else if (variant == 1) {
    position_cost(*first_, *second_, result);
  }
  return variant <= 1;
}

}  // namespace gromlet::fgw
