#include <cmath>
#include <gromlet/interfaces/node_kernel.hpp>
#include <gromlet/plugin.hpp>

namespace {
using namespace gromlet;

class Polynomial final : public NodeKernel {
 public:
  void declare(Schema& schema) override {
    schema.parameter("power", power_, "p in (1 + x . y)^p.").at_least(1).at_most(8);
  }

  Matrix gram(const Features& first, const Features& second) const override {
    Matrix values(first.dense.rows(), second.dense.rows(), 1);
    // One-hot columns are kept as a list of entries, apart from the dense ones.
    for (const Entry& left : first.indicators) {
      for (const Entry& right : second.indicators) {
        values(left.row, right.row) += left.column == right.column ? left.value * right.value : 0;
      }
    }
    for (Index i = 0; i < values.rows(); ++i) {
      for (Index j = 0; j < values.columns(); ++j) {
        for (Index column = 0; column < first.dense.columns(); ++column) {
          values(i, j) += first.dense(i, column) * second.dense(j, column);
        }
        values(i, j) = std::pow(values(i, j), power_);
      }
    }
    return values;
  }

 private:
  int power_ = 2;
};

GROMLET_COMPONENT(Polynomial, "my-plugin",
                  "A polynomial in the dot product of two nodes' features.");

}  // namespace
