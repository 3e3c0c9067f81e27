#pragma once

// FRAME (Zeng, Zhu, Xia, Zeng and Tong, 2023): graphs as draws from a mixture of atoms.

#include <gromlet/blame.hpp>
#include <gromlet/interfaces/atom_solver.hpp>
#include <gromlet/interfaces/distance.hpp>
#include <gromlet/interfaces/generation_kernel.hpp>
#include <gromlet/interfaces/regularizer.hpp>
#include <gromlet/toolkit/scores.hpp>

namespace gromlet::frame {

inline constexpr int kNoClass = -1;

/// The components that a dictionary is made of.
struct Parts {
  Slot<AtomDistance> distance;
  Slot<GenerationKernel> generation;
  Slot<AtomSolver> atom_solver;
  Slot<Regularizer> regularizer;  ///< May be null.
};

struct Mixture {
  std::vector<Atom> atoms;
  std::vector<double> priors;     ///< π
  std::vector<int> atom_classes;  ///< Each a class number, or kNoClass.
  double sigma = 1;

  Index size() const { return std::ssize(atoms); }
  /// A labelled graph comes from the atoms of its class alone.
  bool can_make(Index atom, int graph_class) const {
    return graph_class == kNoClass || atom_classes[atom] == graph_class;
  }
};

/// ψ(d) and ψ′(d).
inline double cost_under(const GenerationKernel& generation, double distance, double sigma) {
  return blaming(generation, [&] { return generation.cost(distance, sigma); });
}
inline double slope_under(const GenerationKernel& generation, double distance, double sigma) {
  return blaming(generation, [&] { return generation.slope(distance, sigma); });
}

/// The E step for one graph: writes γ, and returns log Σ_k π_k exp(−ψ(d_k)).
double posterior_of(const Mixture& mixture, const GenerationKernel& generation,
                    std::span<const double> distances, int graph_class,
                    std::span<double> posterior);

/// Where masses are learned, they are a report and no input: the solver gets uniform ones.
Prepared prepare_atom(const AtomDistance& distance, const Atom& atom);
std::vector<Prepared> prepare_atoms(const AtomDistance& distance, std::span<const Atom> atoms);

}  // namespace gromlet::frame
