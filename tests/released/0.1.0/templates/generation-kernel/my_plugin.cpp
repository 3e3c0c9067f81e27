#include <cmath>
#include <gromlet/interfaces/generation_kernel.hpp>
#include <gromlet/plugin.hpp>

namespace {

class SoftRoot final : public gromlet::GenerationKernel {
 public:
  void declare(gromlet::Schema& schema) override {
    GenerationKernel::declare(schema);
    schema.parameter("knee", knee_, "Where the cost turns from linear to a square root.").above(0);
  }

  /// −log p(graph | atom). It must rise with both arguments.
  double cost(double distance, double sigma) const override {
    return 2 * sigma * distance / (1 + std::sqrt(1 + sigma * distance / knee_));
  }

  /// The derivative of cost() by the distance.
  double slope(double distance, double sigma) const override {
    return sigma / std::sqrt(1 + sigma * distance / knee_);
  }

  bool concave() const override { return true; }

 private:
  double knee_ = 4;
};

GROMLET_COMPONENT(SoftRoot, "my-plugin", "Like rbf near an atom, and like laplace far from it.");

}  // namespace
