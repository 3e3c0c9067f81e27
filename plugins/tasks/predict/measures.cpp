#include "measures.hpp"

#include <algorithm>
#include <gromlet/toolkit/scores.hpp>
#include <gromlet/words.hpp>

namespace gromlet::predict {
namespace {

double precision_over_recall(std::span<const double> positives, std::vector<double> negatives) {
  std::vector<double> own(positives.begin(), positives.end());
  std::ranges::sort(own);
  std::ranges::sort(negatives);
  double sum = 0;
  for (const double score : own) {
    const auto right = own.end() - std::ranges::lower_bound(own, score);
    sum += 1.0 * right / (right + (negatives.end() - std::ranges::lower_bound(negatives, score)));
  }
  return sum / own.size();
}

double mean_over_classes(const Scored& scored,
                         double (*measure)(std::span<const double>, std::vector<double>)) {
  std::vector<double> values;
  for (Index column = 0; column < scored.targets.count(); ++column) {
    auto [own, others] = scored.sides_of(column);
    if (!own.empty() && !others.empty() &&
        (scored.targets.count() > 2 || column == positive_class(scored.targets))) {
      values.push_back(measure(own, std::move(others)));
    }
  }
  return values.empty() ? NAN : mean_of(values);
}

}  // namespace

Index positive_class(const Targets& targets) {
  const std::string last = lowercase(targets.names.back());
  const bool is_ordered = parse_real(last) || last == "true" || last == "yes";
  return is_ordered || targets.sizes[1] <= targets.sizes[0] ? 1 : 0;
}

double deviation_of(std::span<const double> values) {
  const double mean = mean_of(values);
  double squares = 0;
  for (const double value : values) {
    squares += (value - mean) * (value - mean);
  }
  return std::sqrt(squares / values.size());
}

double matthews_correlation(const Matrix& confusion) {
  const Matrix by_guess = confusion.transposed();
  const double total = sum_of(confusion.values());
  double covariance = 0;
  double of_truth = total * total;
  double of_guess = total * total;
  for (Index k = 0; k < confusion.rows(); ++k) {
    const double truly = sum_of(confusion.row(k));
    const double guessed = sum_of(by_guess.row(k));
    covariance += confusion(k, k) * total - truly * guessed;
    of_truth -= truly * truly;
    of_guess -= guessed * guessed;
  }
  return of_truth * of_guess > 0 ? covariance / std::sqrt(of_truth * of_guess) : 0;
}

Matrix Scored::confusion() const {
  Matrix counts(targets.count(), targets.count());
  for (std::size_t i = 0; i < graphs.size(); ++i) {
    if (const int truth = targets.stratum[graphs[i]]; truth != Targets::kUnlabeled) {
      ++counts(truth, guesses.classes[i]);
    }
  }
  return counts;
}

std::pair<std::vector<double>, std::vector<double>> Scored::sides_of(Index column) const {
  std::pair<std::vector<double>, std::vector<double>> sides;
  for (Index i = 0; i < std::ssize(graphs); ++i) {
    if (const int truth = targets.stratum[graphs[i]]; truth != Targets::kUnlabeled) {
      (truth == column ? sides.first : sides.second).push_back(guesses.scores(i, column));
    }
  }
  return sides;
}

double Scored::roc_auc() const { return mean_over_classes(*this, area_under_roc); }
double Scored::average_precision() const { return mean_over_classes(*this, precision_over_recall); }

Scored::Errors Scored::errors(Index response) const {
  Errors sums;
  std::vector<double> truths;
  for (Index i = 0; i < std::ssize(graphs); ++i) {
    if (targets.is_known(graphs[i], response)) {
      const double error =
          guesses.scores(i, response) - truths.emplace_back(targets.values(graphs[i], response));
      sums.rmse += error * error;
      sums.mae += std::abs(error);
    }
  }
  const double count = std::ssize(truths);
  return count == 0
             ? sums
             : Errors{count, std::sqrt(sums.rmse / count), sums.mae / count, deviation_of(truths)};
}

double Scored::merit(const std::string& metric) const {
  if (!targets.are_classes) {
    double sum = 0;
    for (Index response = 0; response < targets.count(); ++response) {
      const Errors own = errors(response);
      sum += (metric == "mae" ? own.mae : own.rmse) /
             (targets.count() > 1 && own.deviation > 0 ? own.deviation : 1);
    }
    return -sum / targets.count();
  }
  if (metric == "roc_auc" || metric == "average_precision") {
    const double value = metric == "roc_auc" ? roc_auc() : average_precision();
    return std::isnan(value) ? 0 : value;
  }
  if (metric == "mcc") {
    return matthews_correlation(confusion());
  }
  return metric == "balanced_accuracy" ? balanced_accuracy(confusion()) : accuracy(confusion());
}

}  // namespace gromlet::predict
