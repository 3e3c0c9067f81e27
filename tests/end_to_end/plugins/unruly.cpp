// Components that throw, each from another place.

#include <fstream>
#include <gromlet/interfaces/generation_kernel.hpp>
#include <gromlet/interfaces/source.hpp>
#include <gromlet/interfaces/transport_solver.hpp>
#include <gromlet/plugin.hpp>
#include <thread>

namespace gromlet {
namespace {

struct Oddity {};

class Solver final : public TransportSolver {
  void declare(Schema& schema) override { schema.parameter("throws", throws_, "What, and where."); }

  void validate(std::vector<Objection>& /*objections*/) const override {
    if (throws_ == "in-validate") {
      throw std::logic_error("unsure");
    }
  }

  Solution solve(const PaddedMatrix& /*cost*/, const Marginals& /*marginals*/, Basis& /*basis*/,
                 std::vector<Entry>& /*plan*/, Context& /*context*/) const override {
    while (throws_ == "never") {
      std::ofstream("stuck").flush();
      std::this_thread::sleep_for(std::chrono::seconds(1));
    }
    if (throws_ == "oddity") {
      throw Oddity();
    }
    if (throws_ == "text") {
      throw "plain words";
    }
    if (throws_ == "input-error") {
      throw InputError("scale the costs");
    }
    return {std::stod(throws_), {}};  // The standard library throws.
  }

  std::string throws_ = "nothing";
};

class Reader final : public Source {
  void read(GraphSink& /*sink*/, Context& /*context*/) const override { throw Oddity(); }
  int claims(const std::string& /*path*/) const override { throw std::runtime_error("no idea"); }
};

class Stillborn final : public Source {
 public:
  Stillborn() { throw std::runtime_error("no licence"); }
  void read(GraphSink& /*sink*/, Context& /*context*/) const override {}
};

class Undeclared final : public GenerationKernel {
  void declare(Schema& /*schema*/) override { throw 3; }
  double cost(double distance, double /*sigma*/) const override { return distance; }
  double slope(double /*distance*/, double /*sigma*/) const override { return 1; }
};

GROMLET_COMPONENT(Solver, "unruly-solver", "Throws what it is told to.");
GROMLET_COMPONENT(Reader, "unruly-source", "Throws when asked anything.");
GROMLET_COMPONENT(Stillborn, "stillborn", "Throws in its constructor.");
GROMLET_COMPONENT(Undeclared, "undeclared", "Throws in declare().");

}  // namespace
}  // namespace gromlet
