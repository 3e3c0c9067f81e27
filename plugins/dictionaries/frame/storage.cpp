#include "storage.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace gromlet::frame {
namespace {

constexpr Index kTraceColumns = 4;

bool is_distribution(std::span<const double> values) {
  return std::abs(std::accumulate(values.begin(), values.end(), 0.0) - 1) < 1e-6 &&
         std::ranges::min(values) >= 0;
}

Atom load_atom(const Archive& saved, Index dense_columns) {
  Atom atom;
  atom.mass = saved.vector("mass");
  const Index nodes = std::ssize(atom.mass);
  atom.structure = saved.matrix("structure", nodes, nodes);
  atom.features = saved.matrix("features", nodes);
  atom.dense_columns = dense_columns;
  if (saved.has("bond_labels")) {
    for (const std::string& label : saved.texts("bond_labels")) {
      const Matrix bond = saved.matrix(fmt::format("bonds/{}", atom.bonds.size()), nodes, nodes);
      atom.bonds.emplace(label, bond);
    }
  }
  Archive::require(
      is_distribution(atom.mass) && dense_columns >= 0 && dense_columns <= atom.features.columns(),
      "an atom is not a graph with masses");
  return atom;
}

}  // namespace

Archive store(const Mixture& mixture, const std::vector<TraceRow>& trace) {
  Archive saved;
  for (Index k = 0; k < mixture.size(); ++k) {
    const Atom& atom = mixture.atoms[k];
    saved.put_matrix(fmt::format("atoms/{}/structure", k), atom.structure);
    saved.put_matrix(fmt::format("atoms/{}/features", k), atom.features);
    saved.put_vector(fmt::format("atoms/{}/mass", k), atom.mass);
    std::vector<std::string> labels;
    for (const auto& [label, bond] : atom.bonds) {
      saved.put_matrix(fmt::format("atoms/{}/bonds/{}", k, labels.size()), bond);
      labels.push_back(label);
    }
    if (!labels.empty()) {
      saved.put_value(fmt::format("atoms/{}/bond_labels", k), labels);
    }
  }
  Matrix rows(0, kTraceColumns);
  for (const TraceRow& row : trace) {
    rows.append_row({{static_cast<double>(row.iteration), row.log_likelihood, row.objective,
                      row.posterior_change}});
  }
  saved.put_matrix("trace", rows);
  saved.put_vector("priors", mixture.priors);
  saved.put_value("sigma", mixture.sigma);
  saved.put_value("dense_columns", mixture.atoms.front().dense_columns);
  saved.put_value("atom_classes", mixture.atom_classes);
  return saved;
}

Mixture load_mixture(const Archive& saved) {
  Mixture mixture;
  mixture.sigma = saved.value("sigma").real();
  for (const Value& atom_class : saved.value("atom_classes").items()) {
    mixture.atom_classes.push_back(static_cast<int>(atom_class.integer()));
    mixture.atoms.push_back(load_atom(saved.part(fmt::format("atoms/{}", mixture.size())),
                                      saved.value("dense_columns").integer()));
    Archive::require(
        mixture.atoms.back().features.columns() == mixture.atoms.front().features.columns(),
        "the atoms have different features");
  }
  mixture.priors = saved.vector("priors", mixture.size());
  Archive::require(is_distribution(mixture.priors) && mixture.sigma > 0, "it is not a mixture");
  return mixture;
}

std::vector<TraceRow> load_trace(const Archive& saved) {
  const Matrix rows = saved.matrix("trace", Archive::kAnySize, kTraceColumns);
  std::vector<TraceRow> trace;
  for (Index i = 0; i < rows.rows(); ++i) {
    Archive::require(rows(i, 0) >= 0 && rows(i, 0) < 1e15, "its trace is not numbered");
    trace.push_back({static_cast<Index>(rows(i, 0)), rows(i, 1), rows(i, 2), rows(i, 3)});
  }
  return trace;
}

}  // namespace gromlet::frame
