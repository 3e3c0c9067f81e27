// Unbalanced FGW (Séjourné, Vialard and Peyré, 2021; Thual and others, 2022):
//
//   F(P) + ρ₁ KL(r⊗r | μ⊗μ) + ρ₂ KL(c⊗c | ν⊗ν) + ε KL(P⊗P | μν⊗μν), for P's marginals r and c.
//
// With P = m·S and S summing to 1, the best m has a formula, and S takes proximal steps whose
// projection is a damped Sinkhorn loop.

#include <algorithm>
#include <gromlet/numerics/scaling.hpp>
#include <gromlet/numerics/simd.hpp>
#include <gromlet/plugin.hpp>
#include <gromlet/toolkit/scores.hpp>
#include <numeric>

#include "space_distance.hpp"

namespace gromlet::fgw {
namespace {

struct Penalties {
  double rows = 1;
  double columns = 1;
  double entropy = 0;

  double total() const { return rows + columns + entropy; }
};

/// Σ s log(s / mass)
double relative_entropy(std::span<const double> shares, std::span<const double> mass) {
  double sum = 0;
  for (std::size_t i = 0; i < shares.size(); ++i) {
    sum += shares[i] > 0 ? shares[i] * std::log(shares[i] / mass[i]) : 0;
  }
  return sum;
}

class Descent {
 public:
  /// From `start`, blended with a little of μνᵀ, because zeros would stay zero.
  Descent(const Problem& problem, Penalties penalties, const PaddedMatrix& start, double blur)
      : problem_(problem),
        penalties_(penalties),
        row_logs_(start.rows()),
        column_logs_(start.columns()),
        prior_logs_(start.rows(), start.columns()),
        logs_(prior_logs_),
        plan_(prior_logs_) {
    const auto& [rows, columns] = problem.marginals;
    const double floor = blur / sum_of(rows) / sum_of(columns);
    for (Index i = 0; i < start.rows(); ++i) {
      for (Index j = 0; j < start.columns(); ++j) {
        prior_logs_(i, j) = std::log(rows[i]) + std::log(columns[j]);
        plan_(i, j) = start(i, j) + floor * rows[i] * columns[j];
        logs_(i, j) = std::log(plan_(i, j));
      }
    }
    rescale(std::vector<double>(start.rows(), 1), std::vector<double>(start.columns(), 1));
  }

  double value() const { return value_; }
  void write_coupling(PaddedMatrix& coupling) const {
    coupling.assign(plan_);
    simd::blend(mass_, coupling, 0, coupling);
  }

  /// Steps grow bolder while they succeed, at a pace that suits how many there may be.
  void step(int sweeps, int steps) {
    const double cooling = std::pow(kLeastCaution / kMostCaution, 1.5 / std::max(steps, 12));
    const double before = value_;
    simd::blend(1, gradient_, 1 / mass_ - 1, problem_.linear);
    const double caution = caution_ * cost_range(gradient_);
    const double heat = caution + 2 * penalties_.entropy;
    simd::blend(caution / heat, logs_, 2 * penalties_.entropy / heat, prior_logs_);
    simd::blend(1, logs_, -1 / heat, gradient_);
    exponentiate();
    const auto& [rows, columns] = problem_.marginals;
    std::vector<double> u(rows.size());
    std::vector<double> v(columns.size(), 1);
    PaddedMatrix sums;
    for (int sweep = 0; sweep < sweeps; ++sweep) {
      for (std::size_t i = 0; i < u.size(); ++i) {
        u[i] = std::transform_reduce(v.begin(), v.end(), plan_.row(i), 0.0);
      }
      fit(rows, row_logs_, heat / (heat + 2 * penalties_.rows), u);
      sums.reset(1, plan_.columns());
      simd::add_product(1, {u.data(), 1, plan_.rows(), 0, 1}, plan_.data(), sums);
      v.assign(sums.data(), sums.data() + v.size());
      fit(columns, column_logs_, heat / (heat + 2 * penalties_.columns), v);
    }
    rescale(u, v);
    caution_ = std::clamp(caution_ * (value_ < before ? cooling : 4), kLeastCaution, kMostCaution);
  }

 private:
  static constexpr double kLowestLog = -230;
  static constexpr double kMostCaution = 0.05;
  static constexpr double kLeastCaution = 0.001;

  /// Turns the kernel's `sums` into the factors that pull them towards `mass`, up to a constant.
  /// `absorbed` has the logarithms of those that are in the kernel already.
  static void fit(std::span<const double> mass, std::span<const double> absorbed, double slack,
                  std::vector<double>& sums) {
    for (std::size_t i = 0; i < sums.size(); ++i) {
      sums[i] = (1 - slack) * std::log(mass[i] / std::max(sums[i], 1e-250)) - slack * absorbed[i];
    }
    const double top = std::ranges::max(sums);
    for (double& factor : sums) {
      factor = std::exp(std::max(factor - top, kLowestLog));
    }
  }

  /// With the last step's column factors, and then with a largest entry of 1 in each row.
  void exponentiate() {
    for (Index i = 0; i < logs_.rows(); ++i) {
      double* row = logs_.row(i);
      std::transform(column_logs_.begin(), column_logs_.end(), row, row, std::plus());
      row_logs_[i] = -*std::max_element(row, row + logs_.columns());
      std::for_each_n(row, logs_.columns(),
                      [&](double& log) { log = std::max(log + row_logs_[i], kLowestLog); });
    }
    plan_.assign(logs_);
    simd::exponentiate(plan_);
  }

  /// Multiplies the rows and columns, scales the plan to 1, and finds its best mass.
  void rescale(std::vector<double> u, const std::vector<double>& v) {
    std::vector<double> rows(u.size());
    std::vector<double> columns(v.size());
    std::vector<double> logs(v.size());
    for (std::size_t i = 0; i < u.size(); ++i) {
      rows[i] = u[i] * std::transform_reduce(v.begin(), v.end(), plan_.row(i), 0.0);
    }
    const double total = sum_of(rows);
    std::ranges::transform(v, logs.begin(), [](double factor) { return std::log(factor); });
    std::ranges::transform(column_logs_, logs, column_logs_.begin(), std::plus());
    for (Index i = 0; i < plan_.rows(); ++i) {
      rows[i] /= total;
      const double log = std::log(u[i] /= total);
      for (Index j = 0; j < plan_.columns(); ++j) {
        logs_(i, j) += log + logs[j];
        columns[j] += plan_(i, j) *= u[i] * v[j];
      }
    }
    problem_.gradient(plan_, gradient_);
    const double linear = simd::dot(problem_.linear, plan_);
    const double spread = simd::dot(plan_, logs_) - simd::dot(plan_, prior_logs_);
    set_mass((simd::dot(gradient_, plan_) - linear) / 2 +
                 2 * penalties_.rows * relative_entropy(rows, problem_.marginals.rows) +
                 2 * penalties_.columns * relative_entropy(columns, problem_.marginals.columns) +
                 2 * penalties_.entropy * spread,
             linear);
  }

  /// The objective is m² (quadratic + R (2 log m − 1)) + m · linear + a constant.
  void set_mass(double quadratic, double linear) {
    constexpr int kRounds = 100;
    constexpr double kLeastMass = 1e-30;
    const double penalty = penalties_.total();
    const double without_linear = -quadratic / (2 * penalty);
    double log = without_linear;
    for (int round = 0; round < kRounds && linear != 0; ++round) {
      const double pull = linear * std::exp(-log) / (4 * penalty);
      // Newton's method on log + pull = without_linear. Beyond a pull of 1, no mass is best.
      log = pull < 1 ? log - (log + pull - without_linear) / (1 - pull) : std::log(kLeastMass);
    }
    const auto cost = [&](double mass) {
      return mass * mass * (quadratic + penalty * (2 * std::log(mass) - 1)) + mass * linear;
    };
    mass_ = std::max(std::exp(log), kLeastMass);
    const double first = std::pow(sum_of(problem_.marginals.rows), 2);
    const double second = std::pow(sum_of(problem_.marginals.columns), 2);
    mass_ = cost(mass_) <= 0 ? mass_ : kLeastMass;
    value_ = cost(mass_) + penalties_.rows * first + penalties_.columns * second +
             penalties_.entropy * first * second;
  }

  const Problem& problem_;
  Penalties penalties_;
  std::vector<double> row_logs_;
  std::vector<double> column_logs_;
  PaddedMatrix prior_logs_;
  PaddedMatrix logs_;
  PaddedMatrix plan_;  // S
  PaddedMatrix gradient_;
  double caution_ = kMostCaution;  // The step's entropy, as a share of the gradient's range.
  double mass_ = 1;
  double value_ = 0;
};

class UnbalancedFgw final : public SpaceDistance<Distance> {
 public:
  UnbalancedFgw() { objective_.free_columns = objective_.free_rows = true; }
  bool yields_its_name() const override { return true; }

  void declare(Schema& schema) override {
    declare_objective(schema);
    schema
        .parameter("rho", rho_,
                   "The price of straying from the masses; or a list, for each graph of a pair.")
        .above(0);
    schema.parameter("epsilon", epsilon_, "The weight of the coupling's entropy.").at_least(0);
    schema.parameter("iterations", iterations_, "The most steps from each start.").at_least(1);
    schema.parameter("sweeps", sweeps_, "Sinkhorn sweeps in each step.").at_least(1);
    schema.parameter("tolerance", tolerance_, "Stop when a step changes the value by this share.")
        .at_least(0);
  }

  void validate(std::vector<Objection>& objections) const override {
    validate_objective(objections);
    if (rho_.empty() || rho_.size() > 2) {
      objections.push_back({"rho", "'rho' takes one number, or two"});
    }
  }

 private:
  bool treats_both_alike() const override { return rho_.front() == rho_.back(); }
  std::optional<double> share_between_copies() const override {
    return epsilon_ == 0 ? std::optional(1.0) : std::nullopt;
  }

  /// These steps need not descend, so `state` takes a coupling only when it is the best so far.
  void descend(Descent descent, Solution& best, WarmStart& state, Context& context) const {
    SolveSummary summary{0, INFINITY, Stop::kIterationLimit};
    bool is_best = false;
    while (true) {
      if (descent.value() < best.value || state.coupling.empty()) {
        best.value = descent.value();
        descent.write_coupling(state.coupling);
        is_best = true;
      }
      if (summary.gap <= tolerance_ * std::abs(descent.value())) {
        summary.stop = Stop::kConverged;
      }
      if (summary.stop == Stop::kConverged || summary.iterations == iterations_) {
        break;
      }
      context.check_interrupt();
      ++summary.iterations;
      const double before = descent.value();
      descent.step(sweeps_, iterations_);
      summary.gap = std::abs(descent.value() - before);
    }
    best.summary = is_best ? summary : best.summary;
  }

  Solution solve(const Problem& problem, WarmStart& state, Context& context) const override {
    const Penalties penalties{rho_.front(), rho_.back(), epsilon_};
    Solution best{INFINITY, {}};
    PaddedMatrix start = state.coupling;
    if (!start.empty()) {
      descend({problem, penalties, start, 1e-6}, best, state, context);
      return best;
    }
    start.reset(problem.linear.rows(), problem.linear.columns());
    descend({problem, penalties, start, 1}, best, state, context);
    // The product of the masses cannot tell like nodes apart, so more starts lean to a matching.
    for (const int variant : {0, 1}) {
      problem.start_cost(variant, start);
      const double range = cost_range(start, true);
      for (Index i = 0; i < start.rows(); ++i) {
        const double least = *std::min_element(start.row(i), start.row(i) + start.columns());
        std::for_each_n(start.row(i), start.columns(), [&](double& cell) {
          cell = problem.marginals.rows[i] * std::exp(-30 * (cell - least) / range);
        });
      }
      descend({problem, penalties, start, 1e-3}, best, state, context);
    }
    return best;
  }

  std::vector<double> rho_ = {1};
  double epsilon_ = 0;
  int iterations_ = 100;
  int sweeps_ = 10;
  double tolerance_ = 1e-6;
};

GROMLET_COMPONENT(UnbalancedFgw, "unbalanced-fgw",
                  "FGW in which the coupling may stray from both graphs' masses, at a price.");

}  // namespace
}  // namespace gromlet::fgw
