#include "polish.hpp"

#include <algorithm>
#include <gromlet/numerics/assignment.hpp>

namespace gromlet::align {

double sum_at(const Matching& matching, const FloatMatrix& matrix) {
  double sum = 0;
  for (Index i = 0; i < std::ssize(matching); ++i) {
    sum += matrix(i, matching[i]);
  }
  return sum;
}

void write_gradient(const Problem& problem, const Matching& matching, const FloatMatrix& linear,
                    FloatMatrix& result, Context& context) {
  FloatMatrix coupling;
  FloatMatrix scratch;
  coupling.reset(linear.rows(), linear.columns());
  scratch.reset(linear.rows(), linear.columns());
  for (Index i = 0; i < problem.rows.nodes(); ++i) {
    coupling(i, matching[i]) = 1;
  }
  result = linear;
  for (const ProductTerm& term : problem.terms()) {
    add_term(term, 1, coupling, &result, scratch, result, context);
  }
}

Matching assigned(const Problem& problem, const FloatMatrix& cost, double sign) {
  // Square ones are solved much faster, so a few rows are added that cost nothing.
  const Index rows = problem.rows.nodes();
  PaddedMatrix wide(2 * rows > cost.columns() ? cost.columns() : rows, cost.columns());
  for (Index i = 0; i < rows; ++i) {
    std::transform(cost.row(i), cost.row(i) + cost.columns(), wide.row(i),
                   [&](float value) { return sign * value; });
  }
  Assignment assignment;
  assign(wide, assignment);
  assignment.columns.resize(rows);
  return assignment.columns;
}

Matching polished(const Problem& problem, Matching start, const FloatMatrix& linear,
                  Context& context) {
  constexpr int kMostSteps = 10;
  constexpr double kLeastGain = 1e-3;
  FloatMatrix gradient;
  FloatMatrix vertex_gradient;
  write_gradient(problem, start, linear, gradient, context);
  double first_order = sum_at(start, linear);                   // ⟨L, S⟩
  double second_order = sum_at(start, gradient) - first_order;  // ⟨Q(S), S⟩
  double least = first_order + second_order / 2;
  Matching best = std::move(start);
  for (int number = 0; number < kMostSteps; ++number) {
    const Matching vertex = assigned(problem, gradient, 1);
    const double slope = sum_at(vertex, gradient) - first_order - second_order;
    write_gradient(problem, vertex, linear, vertex_gradient, context);
    const double own_first = sum_at(vertex, linear);
    const double own_second = sum_at(vertex, vertex_gradient) - own_first;
    if (own_first + own_second / 2 < least) {
      least = own_first + own_second / 2;
      best = vertex;
    }
    if (slope >= kLeastGain * second_order) {
      break;
    }
    const double cross = sum_at(vertex, gradient) - own_first;
    const double curvature = (own_second - 2 * cross + second_order) / 2;
    const double step = 2 * curvature > -slope ? -slope / (2 * curvature) : 1;
    const double rest = 1 - step;
    first_order = rest * first_order + step * own_first;
    second_order = rest * rest * second_order + 2 * rest * step * cross + step * step * own_second;
    std::transform(gradient.row(0), gradient.row(gradient.rows()), vertex_gradient.row(0),
                   gradient.row(0), [step = static_cast<float>(step)](float old, float own) {
                     return old + step * (own - old);
                   });
  }
  return best;
}

}  // namespace gromlet::align
