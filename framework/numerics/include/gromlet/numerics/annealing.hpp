#pragma once

// Graduated assignment (after Gold and Rangarajan, 1996), in float32.

#include <gromlet/interfaces/transport_solver.hpp>
#include <gromlet/numerics/float_matrix.hpp>

namespace gromlet {

/// What a CouplingProblem may also be: one whose Q(S), under fixed marginals, is a sum of products.
class SumOfProducts {
 public:
  virtual ~SumOfProducts();
  /// Empty if this one's is not.
  virtual std::span<const ProductTerm> products() const = 0;
};

/// How much Q's entries differ between couplings. No coupling stands out below the inverse of it.
double spread_of(std::span<const ProductTerm> terms);

/// Adds noise from −amount / 2 to amount / 2, without which a symmetry would never break.
void add_noise(float amount, std::uint64_t seed, FloatMatrix& matrix);

/// A soft coupling that follows P ← (1 − share) P + share · Sinkhorn(2^(−β ∇F(P))).
class Annealing {
 public:
  struct Step {
    float beta;
    float share;
    int sweeps;
  };

  /// Starts from μνᵀ. With `free_columns`, only the rows are scaled.
  void reset(const Marginals& marginals, bool free_columns = false);

  /// The coupling, scaled so that its entries are about 1 at most: it sums to total().
  const FloatMatrix& plan() const { return plan_; }
  double total() const { return total_; }

  /// For the caller to write the gradient into before each step, which uses it up.
  FloatMatrix& cost() { return cost_; }
  /// Sets cost() to `linear` + scale · Q(P). `linear` may be empty.
  void set_cost(const FloatMatrix& linear, double scale, std::span<const ProductTerm> terms,
                Context& context);
  void step(const Step& step, Context& context);

  /// The rows of `vectors_`.
  enum Vector { kRowMass, kRowFactors, kColumnMass, kColumnFactors, kPotentials, kVectors };

 private:
  double total_ = 1;
  FloatMatrix plan_;
  FloatMatrix cost_;
  FloatMatrix scratch_;
  FloatMatrix vectors_;
  FloatMatrix column_sums_;  // A row for each band.
};

/// A β that rises fast while the plan barely changes, and slowly while it takes shape.
class Cooling {
 public:
  struct Range {
    double first;
    double least_last;  ///< From here on it ends once the plan has frozen.
    double most;
    double growth;  ///< The most in a step, as a share.
  };

  explicit Cooling(Range range) : range_(range), beta_(range.first) {}

  float beta() const { return static_cast<float>(beta_); }
  /// Of a row's mass, the share in its typical cell: from 1 / columns up to 1.
  double concentration() const { return concentration_; }
  /// Call it after each step, with how many of the plan's rows count. False at the end.
  bool goes_on(const FloatMatrix& plan, Index rows);

 private:
  Range range_;
  double beta_;
  double concentration_ = 0;
};

}  // namespace gromlet
