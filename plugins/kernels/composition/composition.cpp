#include <gromlet/plugin.hpp>
#include <gromlet/toolkit/kernel_of_parts.hpp>

namespace gromlet {
namespace {

class Sum final : public KernelOfParts {
 public:
  bool yields_its_name() const override { return true; }
  void declare(Schema& schema) override {
    schema.methods("parts", parts_,
                   "The methods to add. Each is scaled to a mean diagonal of its weight.");
  }
};

class Product final : public KernelOfParts {
 public:
  bool yields_its_name() const override { return true; }
  void declare(Schema& schema) override {
    schema.methods("parts", parts_, "The methods to multiply, each to the power of its weight.");
  }
  bool multiplies() const override { return true; }
};

GROMLET_COMPONENT(Sum, "sum", "The sum of any methods, each as a kernel.");
GROMLET_COMPONENT(Product, "product", "The product of any methods, each as a kernel.");

}  // namespace
}  // namespace gromlet
