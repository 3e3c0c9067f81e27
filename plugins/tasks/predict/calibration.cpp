#include "calibration.hpp"

#include <algorithm>
#include <gromlet/numerics/cholesky.hpp>
#include <gromlet/toolkit/scores.hpp>
#include <numeric>

namespace gromlet::predict {
namespace {

/// Split conformal prediction. Under 9 graphs no error is large enough, and the largest must do.
double half_width(const Scored& held_out, Index response) {
  constexpr double kCoverage = 0.9;
  std::vector<double> errors;
  for (Index i = 0; i < std::ssize(held_out.graphs); ++i) {
    if (held_out.targets.is_known(held_out.graphs[i], response)) {
      errors.push_back(std::abs(held_out.guesses.scores(i, response) -
                                held_out.targets.values(held_out.graphs[i], response)));
    }
  }
  std::ranges::sort(errors);
  const auto rank = static_cast<std::size_t>(std::ceil(kCoverage * (errors.size() + 1) - 1e-9));
  return errors.empty() ? Graph::kLargestValue : errors[std::min(rank, errors.size()) - 1];
}

class SoftmaxFit {
 public:
  explicit SoftmaxFit(const Scored& held_out)
      : held_out_(held_out), classes_(held_out.targets.count()) {}

  /// Newton's method, with steps that are halved until they help.
  std::vector<double> solve() const {
    constexpr int kMostSteps = 30;
    constexpr double kLeastSlope = 1e-3;  // Where scores say nothing, they still keep their order.
    std::vector<double> found(1 + classes_);
    found[0] = kLeastSlope;
    for (int step = 0; step < kMostSteps; ++step) {
      const std::vector<double> move = newton_move(found, step > 0 && found[0] == kLeastSlope);
      const double before = loss(found);
      std::vector<double> tried = found;
      double after = before;
      for (int halving = 0; halving < kMostSteps && !(after < before); ++halving) {
        for (std::size_t at = 0; at < found.size(); ++at) {
          tried[at] = found[at] + std::ldexp(move[at], -halving);
        }
        tried[0] = std::max(tried[0], kLeastSlope);
        after = loss(tried);
      }
      if (after < before) {
        found = tried;
      } else if (step > 0) {
        break;
      }
    }
    return found;
  }

 private:
  /// Calls visit(weight, scores, probabilities, aims) for each graph. As Platt advises, the aims
  /// are a little less sure than the classes, so that the slope stays finite.
  template <class Visit>
  void for_each_graph(std::span<const double> calibration, const Visit& visit) const {
    const Targets& targets = held_out_.targets;
    std::vector<double> probabilities(classes_);
    std::vector<double> aims(classes_);
    for (Index i = 0; i < std::ssize(held_out_.graphs); ++i) {
      const int graph = held_out_.graphs[i];
      const int truth = targets.stratum[graph];
      const double doubt = 1 / (targets.sizes[truth] + 2.0);
      std::ranges::fill(aims, doubt / (classes_ - 1));
      aims[truth] = 1 - doubt;
      const auto scores = held_out_.guesses.scores.row(i);
      std::ranges::copy(scores, probabilities.begin());
      to_probabilities(calibration, probabilities);
      visit(targets.importance[graph], scores, probabilities, aims);
    }
  }

  double loss(std::span<const double> calibration) const {
    double sum = 0;
    for_each_graph(calibration,
                   [&](double weight, auto /*scores*/, auto& probabilities, auto& aims) {
                     for (Index k = 0; k < classes_; ++k) {
                       sum -= weight * aims[k] * std::log(probabilities[k]);
                     }
                   });
    return sum;
  }

  std::vector<double> newton_move(std::span<const double> calibration, bool holds_slope) const {
    SymmetricSystem curvature(1 + classes_);
    std::vector<double> move(1 + classes_);
    for_each_graph(calibration, [&](double weight, auto scores, auto& probabilities, auto& aims) {
      const double mean =
          std::inner_product(scores.begin(), scores.end(), probabilities.begin(), 0.0);
      for (Index k = 0; k < classes_; ++k) {
        const double centered = holds_slope ? 0 : scores[k] - mean;
        const double share = weight * probabilities[k];
        move[0] += (weight * aims[k] - share) * centered;
        move[1 + k] += weight * aims[k] - share;
        curvature.at(0, 0) += share * centered * centered;
        curvature.at(0, 1 + k) += share * centered;
        for (Index l = k; l < classes_; ++l) {
          curvature.at(1 + k, 1 + l) += share * ((k == l ? 1 : 0) - probabilities[l]);
        }
      }
    });
    for (Index at = 0; at <= classes_; ++at) {
      curvature.at(at, at) += 1e-6;  // Adding one number to all offsets changes nothing.
    }
    if (!curvature.factorize()) {
      return std::vector<double>(move.size());
    }
    curvature.solve(move);
    return move;
  }

  const Scored& held_out_;
  Index classes_;
};

}  // namespace

std::vector<double> calibration_from(const Scored& held_out) {
  if (held_out.targets.are_classes) {
    return SoftmaxFit(held_out).solve();
  }
  std::vector<double> widths(held_out.targets.count());
  for (Index response = 0; response < std::ssize(widths); ++response) {
    widths[response] = half_width(held_out, response);
  }
  return widths;
}

void to_probabilities(std::span<const double> calibration, std::span<double> scores) {
  for (std::size_t k = 0; k < scores.size(); ++k) {
    scores[k] = calibration[0] * scores[k] + calibration[1 + k];
  }
  const double highest = std::ranges::max(scores);
  std::ranges::transform(scores, scores.begin(),
                         [&](double score) { return std::exp(score - highest); });
  const double total = sum_of(scores);
  std::ranges::transform(scores, scores.begin(), [&](double odds) { return odds / total; });
}

}  // namespace gromlet::predict
