#include <algorithm>
#include <cmath>
#include <gromlet/atom.hpp>
#include <utility>

namespace gromlet {
namespace {

void move_out(double* values, Index count, std::vector<double>& packed) {
  packed.insert(packed.end(), values, values + count);
  std::fill_n(values, count, 0.0);
}

void add_from(std::span<const double>& packed, double* values, Index count) {
  for (Index i = 0; i < count; ++i) {
    values[i] += packed[i];
  }
  packed = packed.subspan(count);
}

/// The first `rows` rows, without their padding.
void move_out(PaddedMatrix& matrix, Index rows, std::vector<double>& packed) {
  for (Index i = 0; i < rows; ++i) {
    move_out(matrix.row(i), matrix.columns(), packed);
  }
}

void add_from(std::span<const double>& packed, PaddedMatrix& matrix, Index rows) {
  for (Index i = 0; i < rows; ++i) {
    add_from(packed, matrix.row(i), matrix.columns());
  }
}

double take_one(std::span<const double>& packed) {
  double value = 0;
  add_from(packed, &value, 1);
  return value;
}

void blend_values(double keep, double* values, double take, const double* other, Index count) {
  for (Index i = 0; i < count; ++i) {
    values[i] = keep * values[i] + take * other[i];
  }
}

}  // namespace

bool Atom::directed() const {
  return !structure.symmetric() ||
         std::ranges::any_of(bonds, [](const auto& bond) { return !bond.second.symmetric(); });
}

std::string Atom::bond_between(Index from, Index to) const {
  const auto heaviest = std::ranges::max_element(
      bonds, {}, [&](const auto& bond) { return std::abs(bond.second(from, to)); });
  return bonds.empty() ? "" : heaviest->first;
}

AtomStatistics::AtomStatistics(const Atom& shape)
    : structure_sum(shape.nodes(), shape.nodes()),
      structure_weight(shape.nodes(), shape.nodes()),
      feature_sum(shape.features.columns(), shape.nodes()),
      feature_weight(shape.nodes(), 0.0),
      dense_columns_(shape.dense_columns),
      is_used_(shape.features.columns() - shape.dense_columns, false) {}

bool AtomStatistics::fits(const Atom& shape) const {
  return structure_sum.rows() == shape.nodes() && feature_sum.rows() == shape.features.columns() &&
         dense_columns_ == shape.dense_columns;
}

double* AtomStatistics::indicator_sum(Index column) {
  if (!is_used_[column]) {
    is_used_[column] = true;
    used_indicators_.push_back(static_cast<int>(column));
  }
  return feature_sum.row(dense_columns_ + column);
}

PaddedMatrix& AtomStatistics::bond_sum(const std::string& label) {
  return bond_sums_.try_emplace(label, structure_sum.rows(), structure_sum.rows()).first->second;
}

void AtomStatistics::update_structure(Atom& atom,
                                      const std::function<double(const Cell&)>& next) const {
  const Index nodes = atom.nodes();
  const bool has_arcs = directed || atom.directed();
  const auto update = [&](Matrix& matrix, const PaddedMatrix* sum) {
    for (Index j = 0; j < nodes; ++j) {
      for (Index l = 0; l < (has_arcs ? nodes : j + 1); ++l) {
        matrix(j, l) =
            next({j, l, matrix(j, l), sum != nullptr ? (*sum)(j, l) : 0, structure_weight(j, l)});
        matrix(l, j) = has_arcs ? matrix(l, j) : matrix(j, l);
      }
    }
  };
  for (const auto& [label, sum] : bond_sums_) {
    atom.bonds.try_emplace(label, nodes, nodes);
  }
  if (atom.bonds.empty()) {
    update(atom.structure, &structure_sum);
    return;
  }
  atom.structure = Matrix(nodes, nodes);
  for (auto& [label, bond] : atom.bonds) {
    update(bond, bond_sums_.contains(label) ? &bond_sums_.at(label) : nullptr);
    blend_values(1, atom.structure.data(), 1, bond.data(), nodes * nodes);
  }
}

void AtomStatistics::drain(std::vector<double>& packed) {
  const Index nodes = structure_sum.rows();
  move_out(structure_sum, nodes, packed);
  move_out(structure_weight, nodes, packed);
  move_out(feature_weight.data(), nodes, packed);
  move_out(feature_sum, dense_columns_, packed);
  packed.push_back(static_cast<double>(used_indicators_.size()));
  for (const int column : used_indicators_) {
    packed.push_back(column);
    move_out(feature_sum.row(dense_columns_ + column), nodes, packed);
    is_used_[column] = false;
  }
  used_indicators_.clear();
  packed.push_back(static_cast<double>(structure_histogram.size()));
  for (auto& [value, weights] : structure_histogram) {
    packed.push_back(value);
    move_out(weights.data(), nodes * nodes, packed);
  }
  structure_histogram.clear();
  packed.push_back(std::exchange(directed, false) ? 1 : 0);
  packed.push_back(static_cast<double>(bond_sums_.size()));
  for (auto& [label, sum] : bond_sums_) {
    packed.push_back(static_cast<double>(label.size()));
    packed.insert(packed.end(), label.begin(), label.end());
    move_out(sum, nodes, packed);
  }
  bond_sums_.clear();
}

std::span<const double> AtomStatistics::add(std::span<const double> packed) {
  const Index nodes = structure_sum.rows();
  add_from(packed, structure_sum, nodes);
  add_from(packed, structure_weight, nodes);
  add_from(packed, feature_weight.data(), nodes);
  add_from(packed, feature_sum, dense_columns_);
  for (auto left = static_cast<Index>(take_one(packed)); left > 0; --left) {
    double* sum = indicator_sum(static_cast<Index>(take_one(packed)));
    add_from(packed, sum, nodes);
  }
  for (auto left = static_cast<Index>(take_one(packed)); left > 0; --left) {
    Matrix& weights = structure_histogram.try_emplace(take_one(packed), nodes, nodes).first->second;
    add_from(packed, weights.data(), nodes * nodes);
  }
  directed |= take_one(packed) != 0;
  for (auto left = static_cast<Index>(take_one(packed)); left > 0; --left) {
    std::string label(static_cast<std::size_t>(take_one(packed)), ' ');
    std::ranges::generate(label, [&] { return static_cast<char>(take_one(packed)); });
    add_from(packed, bond_sum(label), nodes);
  }
  return packed;
}

void AtomStatistics::blend(double keep, const AtomStatistics& other, double take) {
  blend_values(keep, structure_sum.data(), take, other.structure_sum.data(), structure_sum.size());
  blend_values(keep, structure_weight.data(), take, other.structure_weight.data(),
               structure_weight.size());
  blend_values(keep, feature_sum.data(), take, other.feature_sum.data(), feature_sum.size());
  blend_values(keep, feature_weight.data(), take, other.feature_weight.data(),
               std::ssize(feature_weight));
  for (const int column : other.used_indicators_) {
    indicator_sum(column);
  }
  directed |= other.directed;
  for (auto& [label, sum] : bond_sums_) {
    blend_values(keep, sum.data(), 0, sum.data(), sum.size());
  }
  for (const auto& [label, sum] : other.bond_sums_) {
    blend_values(1, bond_sum(label).data(), take, sum.data(), sum.size());
  }
}

double AtomStatistics::change(const Atom& from, const Atom& to) const {
  const auto rise = [](double before, double after, double weight, double sum) {
    return (after - before) * (weight * (after + before) - 2 * sum);
  };
  double total = 0;
  for (Index j = 0; j < from.nodes(); ++j) {
    for (Index l = 0; l < from.nodes(); ++l) {
      const double weight = structure_weight(j, l);
      if (to.bonds.empty()) {
        total += rise(from.structure(j, l), to.structure(j, l), weight, structure_sum(j, l));
      }
      for (const auto& [label, bond] : to.bonds) {
        total += rise(from.bonds.contains(label) ? from.bonds.at(label)(j, l) : 0, bond(j, l),
                      weight, bond_sums_.contains(label) ? bond_sums_.at(label)(j, l) : 0);
      }
    }
    for (Index c = 0; c < from.features.columns(); ++c) {
      total += rise(from.features(j, c), to.features(j, c), feature_weight[j], feature_sum(c, j));
    }
  }
  return total;
}

Atom AtomStatistics::gradient(const Atom& at) const {
  Atom result = at;
  for (Index j = 0; j < at.nodes(); ++j) {
    for (Index l = 0; l < at.nodes(); ++l) {
      result.structure(j, l) =
          2 * (structure_weight(j, l) * at.structure(j, l) - structure_sum(j, l));
    }
    for (Index c = 0; c < at.features.columns(); ++c) {
      result.features(j, c) = 2 * (feature_weight[j] * at.features(j, c) - feature_sum(c, j));
    }
  }
  return result;
}

}  // namespace gromlet
