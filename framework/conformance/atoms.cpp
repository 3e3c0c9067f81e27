#include "atoms.hpp"

namespace gromlet::conformance {
namespace {

void expect_between(const std::string& what, double value, double low, double high) {
  const double slack = kRounding * (1 + high - low);
  if (!(value >= low - slack && value <= high + slack)) {
    throw Violation{fmt::format("{} inside the box, [{:.6g}, {:.6g}]", what, low, high),
                    fmt::format("{:.12g}", value)};
  }
}

}  // namespace

void expect_atom(const Atom& atom, Index dense_columns, Index columns) {
  expect_shape("an atom's structure", atom.structure, atom.nodes(), atom.nodes());
  expect_shape("an atom's features", atom.features, atom.nodes(), columns);
  expect_count("dense columns", atom.dense_columns, dense_columns);
  expect_count("masses", std::ssize(atom.mass), atom.nodes());
  expect_finite("the structure", atom.structure.values());
  expect_finite("the features", atom.features.values());
  expect_distribution("the atom's masses", atom.mass);
  expect_near("the transposed structure", atom.structure.transposed(), atom.structure);
}

void expect_inside(const Atom& atom, const AtomBox& box) {
  for (const double value : atom.structure.values()) {
    expect_between("the structure", value, box.structure_low, box.structure_high);
  }
  expect_count("lower feature bounds", std::ssize(box.feature_low), atom.features.columns());
  expect_count("upper feature bounds", std::ssize(box.feature_high), atom.features.columns());
  for (Index column = 0; column < atom.features.columns(); ++column) {
    for (Index node = 0; node < atom.features.rows(); ++node) {
      expect_between(fmt::format("feature column {}", column), atom.features(node, column),
                     box.feature_low[column], box.feature_high[column]);
    }
  }
}

Archive contents_of(const Atom& atom) {
  Archive contents;
  contents.put_matrix("structure", atom.structure);
  contents.put_matrix("features", atom.features);
  contents.put_vector("masses", atom.mass);
  return contents;
}

}  // namespace gromlet::conformance
