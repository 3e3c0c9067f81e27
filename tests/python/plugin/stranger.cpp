// Components that the Python package has never heard of.

#include <cmath>
#include <gromlet/interfaces/graph_kernel.hpp>
#include <gromlet/plugin.hpp>

namespace gromlet {
namespace {

Matrix sizes_of(std::span<const Graph> graphs, double power) {
  Matrix sizes(std::ssize(graphs), 1);
  for (Index i = 0; i < sizes.rows(); ++i) {
    sizes(i, 0) = std::pow(graphs[i].nodes(), power);
  }
  return sizes;
}

class SizeModel final : public KernelModel {
 public:
  SizeModel(Matrix sizes, double power) : sizes_(std::move(sizes)), power_(power) {}

  Index training_size() const override { return sizes_.rows(); }
  Matrix rows(std::span<const Graph> graphs, Context& /*context*/) const override {
    const Matrix sizes = sizes_of(graphs, power_);
    Matrix products(sizes.rows(), sizes_.rows());
    for (Index i = 0; i < products.rows(); ++i) {
      for (Index j = 0; j < products.columns(); ++j) {
        products(i, j) = sizes(i, 0) * sizes_(j, 0);
      }
    }
    return products;
  }
  Archive save() const override {
    Archive saved;
    saved.put_matrix("sizes", sizes_);
    return saved;
  }

 private:
  Matrix sizes_;
  double power_;
};

class SizeProduct final : public GraphKernel {
 public:
  void declare(Schema& schema) override {
    schema.parameter("power", power_, "Of each size.");
    schema.parameter("fail", fail_, "Throw while fitting.");
  }
  std::unique_ptr<Model> fit(const GraphStream& graphs, Context& context) const override {
    if (fail_) {
      throw std::runtime_error("asked to fail");
    }
    context.note("counting nodes");
    return std::make_unique<SizeModel>(sizes_of(graphs.all(), power_), power_);
  }
  std::unique_ptr<Model> load(const Archive& saved) const override {
    return std::make_unique<SizeModel>(saved.matrix("sizes", Archive::kAnySize, 1), power_);
  }

 private:
  double power_ = 1;
  bool fail_ = false;
};

GROMLET_COMPONENT(SizeProduct, "size-product", "The product of two graphs' sizes.");

}  // namespace
}  // namespace gromlet
