#include "mixture.hpp"

#include <algorithm>
#include <cmath>
#include <gromlet/blame.hpp>
#include <limits>

namespace gromlet::frame {

double posterior_of(const Mixture& mixture, const GenerationKernel& generation,
                    std::span<const double> distances, int graph_class,
                    std::span<double> posterior) {
  for (Index k = 0; k < mixture.size(); ++k) {
    posterior[k] =
        mixture.can_make(k, graph_class)
            ? std::log(mixture.priors[k]) - cost_under(generation, distances[k], mixture.sigma)
            : -std::numeric_limits<double>::infinity();
  }
  const double largest = std::ranges::max(posterior);
  double total = 0;
  for (double& share : posterior) {
    total += share = std::exp(share - largest);
  }
  if (!std::isfinite(largest + total)) {
    throw InputError("the generation kernel overflows; lower 'sigma', or scale the features down");
  }
  normalize_sum(posterior);
  return largest + std::log(total);
}

Prepared prepare_atom(const AtomDistance& distance, const Atom& atom) {
  if (!distance.learns_mass()) {
    return blaming(distance, [&] { return distance.prepare_atom(atom); });
  }
  Atom uniform = atom;
  uniform.mass.assign(atom.nodes(), 1.0 / atom.nodes());
  return blaming(distance, [&] { return distance.prepare_atom(uniform); });
}

std::vector<Prepared> prepare_atoms(const AtomDistance& distance, std::span<const Atom> atoms) {
  std::vector<Prepared> prepared;
  prepared.reserve(atoms.size());
  for (const Atom& atom : atoms) {
    prepared.push_back(prepare_atom(distance, atom));
  }
  return prepared;
}

}  // namespace gromlet::frame
