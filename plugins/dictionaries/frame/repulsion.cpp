#include "repulsion.hpp"

#include <algorithm>
#include <cmath>
#include <gromlet/blame.hpp>

namespace gromlet::frame {
namespace {

Repulsion::Link link_between(const AtomDistance& distance, const PreparedGraph& other,
                             const PreparedGraph& atom, Context& context) {
  Repulsion::Link link{0, {Matrix()}};
  link.distance = blaming(distance, [&] {
                    return distance.between(other, atom, link.couplings.data(), context);
                  }).value;
  if (!distance.symmetric()) {
    Matrix back;
    link.distance =
        (link.distance +
         blaming(distance, [&] { return distance.between(atom, other, &back, context); }).value) /
        2;
    link.couplings.push_back(back.transposed());
  }
  return link;
}

Repulsion::Link reversed(Repulsion::Link link) {
  for (Matrix& coupling : link.couplings) {
    coupling = coupling.transposed();
  }
  return link;
}

}  // namespace

Repulsion::Repulsion(const Parts& parts, const Mixture& mixture, Context& context)
    : parts_(parts), sigma_(mixture.sigma), context_(context) {
  if (!parts.regularizer || !parts.regularizer->active()) {
    return;
  }
  atoms_ = prepare_atoms(*parts.distance, mixture.atoms);
  links_.assign(atoms_.size(), std::vector<Link>(atoms_.size()));
  for (Index atom = 0; atom < mixture.size(); ++atom) {
    for (Index other = 0; other < atom; ++other) {
      store(atom, other, link_between(*parts.distance, *atoms_[other], *atoms_[atom], context));
    }
  }
}

double Repulsion::reward_of(const Link& link) const {
  return blaming(*parts_.regularizer, [&] {
    return parts_.regularizer->reward(cost_under(*parts_.generation, link.distance, sigma_));
  });
}

void Repulsion::store(Index atom, Index other, Link link) {
  links_[other][atom] = reversed(link);
  links_[atom][other] = std::move(link);
}

double Repulsion::reward() const {
  double total = 0;
  for (std::size_t atom = 0; atom < links_.size(); ++atom) {
    for (std::size_t other = 0; other < atom; ++other) {
      total += reward_of(links_[atom][other]);
    }
  }
  return total;
}

void Repulsion::push(Index atom, AtomStatistics& statistics) const {
  const AtomDistance& distance = *parts_.distance;
  for (std::size_t other = 0; other < atoms_.size(); ++other) {
    const double between = links_[atom][other].distance;
    const std::vector<Matrix>& couplings = links_[atom][other].couplings;
    const double cost = cost_under(*parts_.generation, between, sigma_);
    const double weight =
        blaming(*parts_.regularizer, [&] { return parts_.regularizer->slope(cost); }) *
        slope_under(*parts_.generation, between, sigma_);
    for (const Matrix& coupling : couplings) {
      blaming(distance, [&] {
        return distance.accumulate(*atoms_[other], *atoms_[atom],
                                   distance.in_solver_order(*atoms_[other], coupling),
                                   -weight / std::ssize(couplings), statistics);
      });
    }
  }
}

Repulsion::Trial Repulsion::try_move(Index atom, const Atom& candidate) const {
  Trial trial{atom, active() ? prepare_atom(*parts_.distance, candidate) : nullptr,
              std::vector<Link>(atoms_.size())};
  for (Index other = 0; other < std::ssize(atoms_); ++other) {
    if (other != atom) {
      // Always from the lower atom, so that links follow from the atoms and need no checkpoint.
      trial.links[other] =
          other < atom
              ? link_between(*parts_.distance, *atoms_[other], *trial.prepared, context_)
              : reversed(link_between(*parts_.distance, *trial.prepared, *atoms_[other], context_));
      trial.gain += reward_of(trial.links[other]) - reward_of(links_[atom][other]);
    }
  }
  return trial;
}

void Repulsion::accept(Trial trial) {
  for (Index other = 0; other < std::ssize(atoms_); ++other) {
    if (other == trial.atom) {
      atoms_[other] = std::move(trial.prepared);
    } else {
      store(trial.atom, other, std::move(trial.links[other]));
    }
  }
}

double least_atom_distance(const AtomDistance& distance, std::span<const Prepared> atoms,
                           Context& context) {
  double least = INFINITY;
  for (std::size_t atom = 0; atom < atoms.size(); ++atom) {
    for (std::size_t other = 0; other < atom; ++other) {
      least =
          std::min(least, link_between(distance, *atoms[other], *atoms[atom], context).distance);
    }
  }
  return least;
}

}  // namespace gromlet::frame
