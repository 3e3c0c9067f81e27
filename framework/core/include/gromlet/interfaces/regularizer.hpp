#pragma once

#include <gromlet/component.hpp>

namespace gromlet {

/// Adds to the log-likelihood a reward for each pair of atoms, from ψ of their distance.
class Regularizer : public Component {
 public:
  static constexpr const char* kInterface = "regularizer";
  ~Regularizer() override;

  virtual double reward(double cost) const = 0;
  /// The derivative of reward().
  virtual double slope(double cost) const = 0;
  /// False if the reward is always 0, so that the dictionary can leave it out.
  virtual bool active() const { return true; }
};

}  // namespace gromlet
