#include <algorithm>
#include <cmath>
#include <gromlet/numerics/scaling.hpp>
#include <gromlet/numerics/simd.hpp>
#include <limits>
#include <numeric>

namespace gromlet {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
/// Factors are moved into the logarithms before they get near the limits of a double.
constexpr double kLargestFactor = 1e40;

bool any_extreme(const std::vector<double>& factors) {
  return std::ranges::any_of(factors, [](double factor) {
    return factor > kLargestFactor || factor < 1 / kLargestFactor;
  });
}

void sum_columns(const PaddedMatrix& matrix, std::vector<double>& sums) {
  sums.assign(matrix.columns(), 0.0);
  for (Index i = 0; i < matrix.rows(); ++i) {
    std::transform(sums.begin(), sums.end(), matrix.row(i), sums.begin(), std::plus<>());
  }
}

double sum_row(const PaddedMatrix& matrix, Index row) {
  return std::reduce(matrix.row(row), matrix.row(row) + matrix.columns());
}

}  // namespace

double cost_range(const PaddedMatrix& cost, bool free_columns) {
  thread_local std::vector<double> low;
  thread_local std::vector<double> high;
  low.assign(cost.columns(), free_columns ? 0.0 : kInfinity);
  high.assign(cost.columns(), 0.0);
  for (Index i = 0; i < cost.rows(); ++i) {
    const double least = cost(i, simd::cheapest_column(cost, i));
    for (Index j = 0; j < cost.columns(); ++j) {
      low[j] = std::min(low[j], cost(i, j) - least);
      high[j] = std::max(high[j], cost(i, j) - least);
    }
  }
  // Differences at the level of rounding must not be blown up into preferences.
  double range = 1e-9 * simd::largest_magnitude(cost);
  for (Index j = 0; j < cost.columns(); ++j) {
    range = std::max(range, high[j] - low[j]);
  }
  return range > 1e-200 ? range : 1;
}

void Scaling::reset(const Marginals& marginals, bool free_columns) {
  marginals_ = marginals;
  free_columns_ = free_columns;
  const Index columns = std::ssize(marginals.columns);
  logs_.reset(std::ssize(marginals.rows), columns);
  column_history_.resize(columns);
  std::ranges::transform(marginals.columns, column_history_.begin(),
                         [](double mass) { return std::log(mass); });
  for (Index i = 0; i < logs_.rows(); ++i) {
    const double log_mass = std::log(marginals.rows[i]);
    for (Index j = 0; j < columns; ++j) {
      logs_(i, j) = log_mass + column_history_[j];
    }
  }
  column_history_.assign(columns, 0.0);
}

void Scaling::reset(const Marginals& marginals, bool free_columns, const PaddedMatrix& coupling) {
  constexpr double kSpread = 0.01;
  reset(marginals, free_columns);
  for (Index i = 0; i < logs_.rows(); ++i) {
    for (Index j = 0; j < logs_.columns(); ++j) {
      logs_(i, j) = std::log((1 - kSpread) * coupling(i, j) +
                             kSpread * marginals.rows[i] * marginals.columns[j]);
    }
  }
}

void Scaling::tilt(const PaddedMatrix& cost, double epsilon) {
  simd::blend(1, logs_, -1 / epsilon, cost);
}

/// Gives every row and column a largest entry of 1, so that none vanishes, and exponentiates.
void Scaling::normalize_in_logs() {
  const Index columns = logs_.columns();
  std::vector<double>& largest = column_sums_;
  largest.assign(columns, free_columns_ ? 0.0 : -kInfinity);
  for (Index i = 0; i < logs_.rows(); ++i) {
    double* row = logs_.row(i);
    const double top = *std::max_element(row, row + columns);
    for (Index j = 0; j < columns; ++j) {
      row[j] -= top;
      largest[j] = std::max(largest[j], row[j]);
    }
  }
  // A column that is not about to vanish keeps its scale, which earlier sweeps have worked for.
  constexpr double kLowestTop = -100;
  for (Index j = 0; j < columns; ++j) {
    if (const double lift = kLowestTop - largest[j]; lift > 0) {
      column_history_[j] += lift;
      for (Index i = 0; i < logs_.rows(); ++i) {
        logs_(i, j) = std::min(logs_(i, j) - largest[j], 0.0) + kLowestTop;
      }
    }
  }
  plan_.assign(logs_);
  simd::exponentiate(plan_);
  row_factors_.assign(logs_.rows(), 1.0);
  column_factors_.assign(columns, 1.0);
}

/// Fits the rows, then the columns, and returns how far off the columns were.
double Scaling::scale_once() {
  const Index columns = plan_.columns();
  simd::fit_rows(plan_, marginals_.rows, column_factors_, row_factors_, column_sums_);
  double error = 0;
  if (!free_columns_) {
    for (Index j = 0; j < columns; ++j) {
      error += std::abs(column_factors_[j] * column_sums_[j] - marginals_.columns[j]);
      column_factors_[j] = marginals_.columns[j] / column_sums_[j];
    }
  }
  return error;
}

void Scaling::absorb_factors() {
  std::vector<double>& column_logs = column_sums_;
  for (Index j = 0; j < logs_.columns(); ++j) {
    column_logs[j] = std::log(column_factors_[j]);
    column_history_[j] += column_logs[j];
  }
  for (Index i = 0; i < logs_.rows(); ++i) {
    const double row_log = std::log(row_factors_[i]);
    for (Index j = 0; j < logs_.columns(); ++j) {
      logs_(i, j) += row_log + column_logs[j];
    }
  }
}

SolveSummary Scaling::project(Index sweeps, double tolerance) {
  SolveSummary summary{0, kInfinity, Stop::kIterationLimit};
  normalize_in_logs();
  while (summary.iterations < sweeps && summary.stop != Stop::kConverged) {
    if (any_extreme(column_factors_)) {
      absorb_factors();
      normalize_in_logs();
    }
    ++summary.iterations;
    summary.gap = scale_once();
    summary.stop = summary.gap <= tolerance ? Stop::kConverged : Stop::kIterationLimit;
  }
  absorb_factors();
  return summary;
}

void Scaling::repeat_column_scaling() {
  for (Index i = 0; i < logs_.rows(); ++i) {
    std::transform(column_history_.begin(), column_history_.end(), logs_.row(i), logs_.row(i),
                   std::plus<>());
  }
}

const PaddedMatrix& Scaling::rounded() {
  const Index columns = logs_.columns();
  plan_.assign(logs_);
  std::for_each_n(plan_.data(), plan_.size(), [](double& value) { value = std::min(value, 0.0); });
  simd::exponentiate(plan_);

  // Shrink the rows and columns that have too much, then spread what is missing.
  for (Index i = 0; i < plan_.rows(); ++i) {
    const double factor = std::min(1.0, marginals_.rows[i] / sum_row(plan_, i));
    std::for_each_n(plan_.row(i), columns, [&](double& value) { value *= factor; });
  }
  std::vector<double>& column_lack = column_factors_;
  column_lack.assign(marginals_.columns.begin(), marginals_.columns.end());
  sum_columns(plan_, column_sums_);
  if (!free_columns_) {
    std::vector<double>& shrinking = column_sums_;
    for (Index j = 0; j < columns; ++j) {
      column_lack[j] = std::max(0.0, marginals_.columns[j] - column_sums_[j]);
      shrinking[j] = std::min(1.0, marginals_.columns[j] / column_sums_[j]);
    }
    for (Index i = 0; i < plan_.rows(); ++i) {
      std::ranges::transform(shrinking, std::span(plan_.row(i), columns), plan_.row(i),
                             std::multiplies());
    }
  }
  const double total_lack = std::accumulate(column_lack.begin(), column_lack.end(), 0.0);
  if (total_lack > 0) {
    for (Index i = 0; i < plan_.rows(); ++i) {
      const double share = std::max(0.0, marginals_.rows[i] - sum_row(plan_, i)) / total_lack;
      for (Index j = 0; j < columns; ++j) {
        plan_(i, j) += share * column_lack[j];
      }
    }
  }
  return plan_;
}

void list_entries(const PaddedMatrix& matrix, std::vector<Entry>& entries) {
  entries.clear();
  for (int i = 0; i < matrix.rows(); ++i) {
    for (int j = 0; j < matrix.columns(); ++j) {
      if (matrix(i, j) != 0) {
        entries.push_back({i, j, matrix(i, j)});
      }
    }
  }
}

}  // namespace gromlet
