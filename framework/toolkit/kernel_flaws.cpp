#include <fmt/core.h>

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <gromlet/eigen.hpp>
#include <gromlet/figures.hpp>
#include <gromlet/toolkit/kernel_flaws.hpp>
#include <numeric>

namespace gromlet {
namespace {

using Flaw = GraphKernel::Flaw;

constexpr std::uint64_t kFlawSeed = 1;
/// Fewer graphs may well be all alike, or all different.
constexpr Index kFewestToJudge = 8;

/// A negative eigenvalue may show only among many graphs.
Index sample_size(const GraphKernel& kernel) { return kernel.positive_semidefinite() ? 24 : 256; }

/// Whether an eigenvalue is below −`margin`, which is when Cholesky's factorisation of
/// matrix + margin·I fails.
bool has_eigenvalue_below(Matrix matrix, double margin) {
  view(matrix).diagonal().array() += margin;
  return view(matrix).llt().info() != Eigen::Success;
}

/// The magnitudes off the diagonal, as if that were 1; sorted.
std::vector<double> cosines_of(const Matrix& square) {
  std::vector<double> cosines;
  for (Index i = 0; i < square.rows(); ++i) {
    for (Index j = 0; j < i; ++j) {
      const double cosine = std::abs(square(i, j)) / std::sqrt(square(i, i) * square(j, j));
      cosines.push_back(std::isfinite(cosine) ? cosine : 0);
    }
  }
  std::ranges::sort(cosines);
  return cosines;
}

void judge_sample(const GraphKernel& kernel, const Matrix& square, Context& context) {
  constexpr double kNearZero = 0.01;
  constexpr double kNearOne = 0.999;
  constexpr double kNegligibleEigenvalue = 1e-3;  // As a share of the mean one.
  const std::vector<double> cosines = cosines_of(square);
  const double median = cosines[cosines.size() / 2];
  const Index twentieth = std::ssize(cosines) / 20;
  // The median is also low where the graphs fall into groups that share little.
  if (median < kNearZero && cosines.rbegin()[2 * twentieth] < 3 * kNearZero) {
    context.warn_of_flaw("the kernel is nearly 0 between most graphs",
                         fmt::format("the median is {:.1g} of a graph's value with itself; {}",
                                     median, kernel.cure(Flaw::kNearlyAllZero)));
  } else if (cosines[twentieth] > kNearOne) {
    context.warn_of_flaw("the kernel is nearly 1 between most graphs",
                         fmt::format("the median is {:.6g} of a graph's value with itself; {}",
                                     median, kernel.cure(Flaw::kNearlyAllOne)));
  }
  double trace = 0;
  for (Index i = 0; i < square.rows(); ++i) {
    trace += square(i, i);
  }
  if (trace > 0 && has_eigenvalue_below(square, kNegligibleEigenvalue * trace / square.rows())) {
    context.warn_of_flaw("the kernel is indefinite",
                         "it has negative eigenvalues, which an SVM does not expect; " +
                             kernel.cure(Flaw::kIndefinite));
  }
}

}  // namespace

std::string GraphKernel::cure(Flaw flaw) const {
  if (flaw == Flaw::kIndefinite) {
    return "classify it with 'classifier: neighbors', which needs no definite kernel";
  }
  return flaw == Flaw::kNearlyAllZero
             ? "give it 'features' that graphs have in common, such as 'degree'"
             : "give it 'features' that tell graphs apart, such as 'degree'";
}

void warn_of_flaws(const GraphKernel& kernel, const Matrix& rows, std::span<const int> training,
                   Context& context) {
  if (std::ssize(training) < kFewestToJudge) {
    return;
  }
  const std::vector<int> columns = spread_sample(rows.columns(), sample_size(kernel), kFlawSeed);
  std::vector<int> graphs(columns.size());
  std::ranges::transform(columns, graphs.begin(), [&](int column) { return training[column]; });
  judge_sample(kernel, submatrix(rows, graphs, columns), context);
}

void GraphKernel::review_fit(const Model& model, const GraphStream& graphs,
                             Context& context) const {
  const KernelModel& fitted = KernelModel::of(model);
  if (graphs.size() < kFewestToJudge || fitted.training_size() != graphs.size()) {
    return;
  }
  const std::vector<int> columns = spread_sample(graphs.size(), sample_size(*this), kFlawSeed);
  std::vector<int> all(columns.size());
  std::iota(all.begin(), all.end(), 0);
  const Matrix rows = fitted.rows(sample_graphs(graphs, sample_size(*this), kFlawSeed), context);
  if (rows.rows() == std::ssize(all) && rows.columns() == graphs.size()) {
    judge_sample(*this, submatrix(rows, all, columns), context);
  }
}

}  // namespace gromlet
