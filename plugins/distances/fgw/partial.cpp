// Partial FGW (after Chapel, Alaya and Gasso, 2020): only a given mass is matched.

#include <algorithm>
#include <gromlet/blame.hpp>
#include <gromlet/numerics/simd.hpp>
#include <gromlet/plugin.hpp>
#include <gromlet/toolkit/coupling_check.hpp>
#include <gromlet/toolkit/scores.hpp>

#include "space_distance.hpp"

namespace gromlet::fgw {
namespace {

/// An ordinary problem with one more row and column, which take the rest at no cost and may not
/// meet each other. It is scaled so that its masses sum to 1.
class PartialProblem final : public CouplingProblem {
 public:
  PartialProblem(const Problem& inner, double share)
      : inner_(inner),
        rows_(inner.linear.rows()),
        columns_(inner.linear.columns()),
        row_mass_(inner.marginals.rows.begin(), inner.marginals.rows.end()),
        column_mass_(inner.marginals.columns.begin(), inner.marginals.columns.end()) {
    constexpr double kNegligible = 1e-16;  // Solvers need positive masses.
    const double first = sum_of(row_mass_);
    const double second = sum_of(column_mass_);
    const double moved = share * std::min(first, second);
    total_ = first + second - moved;
    row_mass_.push_back(std::max(second - moved, kNegligible * total_));
    column_mass_.push_back(std::max(first - moved, kNegligible * total_));
    normalize_sum(row_mass_);
    normalize_sum(column_mass_);
    marginals = {row_mass_, column_mass_};
    constant = inner.constant;
    seed = inner.seed;
    // No loss is negative, so anything above the largest gain keeps the corner empty.
    PaddedMatrix typical;
    inner.start_cost(0, typical);
    corner_ =
        total_ * (2 * simd::largest_magnitude(inner.linear) + simd::largest_magnitude(typical));
    corner_ = corner_ > 0 ? corner_ : 1;
    extend(inner.linear, linear);
  }

  void gradient(const PaddedMatrix& coupling, PaddedMatrix& result) const override {
    thread_local PaddedMatrix part;
    thread_local PaddedMatrix own;
    write_matched(coupling, part);
    inner_.gradient(part, own);
    extend(own, result);
  }

  void gradient(std::span<const Entry> plan, PaddedMatrix& result) const override {
    thread_local std::vector<Entry> part;
    thread_local PaddedMatrix own;
    part.clear();
    for (const auto& [i, j, mass] : plan) {
      if (i < rows_ && j < columns_) {
        part.push_back({i, j, total_ * mass});
      }
    }
    inner_.gradient(part, own);
    extend(own, result);
  }

  bool start_cost(int variant, PaddedMatrix& result) const override {
    thread_local PaddedMatrix own;
    if (!inner_.start_cost(variant, own)) {
      return false;
    }
    extend(own, result);
    result(rows_, columns_) = corner_ + 2 * simd::largest_magnitude(result);
    return true;
  }

  void write_matched(const PaddedMatrix& coupling, PaddedMatrix& matched) const {
    matched.reset(rows_, columns_);
    for (Index i = 0; i < rows_; ++i) {
      std::transform(coupling.row(i), coupling.row(i) + columns_, matched.row(i),
                     [&](double mass) { return total_ * mass; });
    }
  }

  PaddedMatrix with_the_rest(const PaddedMatrix& matched) const {
    PaddedMatrix whole(rows_ + 1, columns_ + 1);
    std::copy_n(column_mass_.begin(), columns_, whole.row(rows_));
    for (Index i = 0; i < rows_; ++i) {
      whole(i, columns_) = row_mass_[i];
      for (Index j = 0; j < columns_; ++j) {
        whole(i, j) = matched(i, j) / total_;
        whole(i, columns_) = std::max(0.0, whole(i, columns_) - whole(i, j));
        whole(rows_, j) = std::max(0.0, whole(rows_, j) - whole(i, j));
      }
    }
    return whole;
  }

 private:
  void extend(const PaddedMatrix& cost, PaddedMatrix& result) const {
    result.reset(rows_ + 1, columns_ + 1);
    for (Index i = 0; i < rows_; ++i) {
      std::transform(cost.row(i), cost.row(i) + columns_, result.row(i),
                     [&](double value) { return total_ * value; });
    }
    result(rows_, columns_) = corner_;
  }

  const Problem& inner_;
  Index rows_;
  Index columns_;
  std::vector<double> row_mass_;
  std::vector<double> column_mass_;
  double total_ = 1;
  double corner_ = 1;
};

class PartialFgw final : public SpaceDistance<Distance> {
 public:
  PartialFgw() { objective_.free_columns = objective_.free_rows = true; }
  bool yields_its_name() const override { return true; }

  void declare(Schema& schema) override {
    declare_objective(schema);
    schema.parameter("mass", mass_, "The share of the mass that is matched.").above(0).at_most(1);
    schema.slot("solver", solver_, "{use: conditional-gradient, starts: 2}", "Finds the coupling.");
  }

  void validate(std::vector<Objection>& objections) const override {
    validate_objective(objections);
    if (!solver_->leaves_cells_empty()) {
      objections.push_back({"solver",
                            "this solver would match more than 'mass'; choose conditional-gradient "
                            "with network-simplex"});
    }
  }

 private:
  std::optional<double> share_between_copies() const override { return mass_; }

  Solution solve(const Problem& problem, WarmStart& state, Context& context) const override {
    const PartialProblem partial(problem, mass_);
    WarmStart whole;
    if (!state.coupling.empty()) {
      whole.coupling = partial.with_the_rest(state.coupling);
    }
    const Solution solution =
        blaming(*solver_, [&] { return solver_->solve(partial, whole, context); });
    checked_value(solution.value);
    require_marginals(whole.coupling, partial.marginals, *solver_, context);
    partial.write_matched(whole.coupling, state.coupling);
    return solution;
  }

  double mass_ = 0.8;
  Slot<CouplingSolver> solver_;
};

GROMLET_COMPONENT(PartialFgw, "partial-fgw",
                  "FGW that matches only a share of each graph, and leaves outliers out.");

}  // namespace
}  // namespace gromlet::fgw
