#pragma once

#include <gromlet/component.hpp>
#include <optional>

namespace gromlet {

/// p(graph | atom) = exp(−ψ(distance)), with ψ increasing in the distance and in σ.
///
/// Every kernel has the parameter `sigma`. It is an argument below because the dictionary chooses
/// it when the pipeline does not.
class GenerationKernel : public Component {
 public:
  static constexpr const char* kInterface = "generation-kernel";
  ~GenerationKernel() override;

  /// A kernel with more parameters calls this first.
  void declare(Schema& schema) override;
  std::optional<double> sigma() const { return sigma_; }

  /// ψ(d)
  virtual double cost(double distance, double sigma) const = 0;
  /// ψ′(d), finite at 0 too.
  virtual double slope(double distance, double sigma) const = 0;
  /// A concave ψ spares EM from checking each move of an atom.
  virtual bool concave() const { return false; }

 private:
  std::optional<double> sigma_;
};

}  // namespace gromlet
