#include <algorithm>
#include <cmath>
#include <csignal>
#include <gromlet/interfaces/atom_solver.hpp>
#include <gromlet/interfaces/generation_kernel.hpp>
#include <gromlet/interfaces/node_kernel.hpp>
#include <gromlet/interfaces/regularizer.hpp>
#include <numeric>

#include "faulty.hpp"

namespace gromlet::faulty {
namespace {

class Generation final : public Faulty<GenerationKernel> {
  double cost(double d, double sigma) const override {
    if (has("throws")) {
      throw 7;
    }
    if (has("crashes")) {
      static_cast<void>(std::raise(SIGSEGV));
    }
    if (has("recurses")) {
      return cost(d + 1, sigma) + 1;
    }
    return factor(sigma) * d + when("concavity", d * d) + noise();
  }
  double slope(double d, double sigma) const override {
    return factor(sigma) * (1 + when("derivative", 1e-3)) + when("concavity", 2 * d) +
           when("finite values", d == 0 ? INFINITY : 0);
  }
  bool concave() const override { return true; }

  double factor(double sigma) const {
    return has("rises with sigma") ? 1 / sigma : sigma - when("rises with the distance", 2);
  }
};

/// Wrong before any parameter is set.
class Careless final : public GenerationKernel {
  void declare(Schema& schema) override { schema.parameter("a", a_, "Out of range.").above(0); }
  double cost(double d, double sigma) const override { return sigma * d; }
  double slope(double /*d*/, double sigma) const override { return sigma; }

  double a_ = 0;
};

class Reward final : public Faulty<Regularizer> {
  double reward(double cost) const override {
    return when("no reward when inactive") + when("finite values", NAN) + noise() +
           when("derivative", cost);
  }
  double slope(double /*cost*/) const override { return 0; }
  bool active() const override { return false; }
};

class Mover final : public Faulty<AtomSolver> {
  Atom improve(const Atom& atom, const AtomStatistics& statistics,
               const AtomBox& box) const override {
    Atom result = atom;
    for (Index j = 0; j < atom.nodes() && !has("descent"); ++j) {
      for (Index l = 0; l < atom.nodes(); ++l) {
        const double weight = statistics.structure_weight(j, l);
        if (weight > 0 || (weight < 0 && has("never rises"))) {
          const double mean = statistics.structure_sum(j, l) / weight;
          result.structure(j, l) = has("inside the box")
                                       ? mean
                                       : std::clamp(mean, box.structure_low, box.structure_high);
        }
      }
    }
    result.structure(0, atom.nodes() - 1) += when("symmetry and shape", 1e-3) + noise();
    return result;
  }
};

class Products final : public Faulty<NodeKernel> {
  Matrix gram(const Features& first, const Features& second) const override {
    Matrix result(first.dense.rows(), second.dense.rows() + when("takes graphs of one size"));
    for (Index i = 0; i < first.dense.rows(); ++i) {
      for (Index j = 0; j < second.dense.rows(); ++j) {
        const auto row = first.dense.row(i);
        result(i, j) = std::inner_product(row.begin(), row.end(), second.dense.row(j).begin(),
                                          when("dot product")) -
                       when("positive semidefiniteness") + when("symmetry", i) +
                       when("values of two rows alone", i * j);
      }
    }
    for (const Entry& left : first.indicators) {
      for (const Entry& right : second.indicators) {
        result(left.row, right.row) += left.column == right.column ? left.value * right.value : 0;
      }
    }
    result(0, 0) += noise();
    return result;
  }
  bool linear() const override { return true; }
};

GROMLET_COMPONENT(Generation, "faulty-generation-kernel", "A straight line.");
GROMLET_COMPONENT(Careless, "careless", "Has no sigma, and a default that it does not accept.");
GROMLET_COMPONENT(Reward, "faulty-regularizer", "No reward.");
GROMLET_COMPONENT(Mover, "faulty-atom-solver", "Moves the structure alone.");
GROMLET_COMPONENT(Products, "faulty-node-kernel", "The dot product.");

}  // namespace
}  // namespace gromlet::faulty
