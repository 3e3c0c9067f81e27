#include <cmath>
#include <gromlet/interfaces/regularizer.hpp>
#include <gromlet/plugin.hpp>

namespace {

class FadingRepulsion final : public gromlet::Regularizer {
 public:
  void declare(gromlet::Schema& schema) override {
    schema.parameter("beta", beta_, "How hard equal atoms repel each other.").at_least(0);
  }

  /// Added to the log-likelihood for each pair of atoms. `cost` rises with their distance.
  double reward(double cost) const override { return beta_ * std::log1p(cost); }
  /// The derivative of reward().
  double slope(double cost) const override { return beta_ / (1 + cost); }
  bool active() const override { return beta_ > 0; }

 private:
  double beta_ = 1;
};

GROMLET_COMPONENT(FadingRepulsion, "my-plugin", "Pushes atoms apart, and near ones hardest.");

}  // namespace
