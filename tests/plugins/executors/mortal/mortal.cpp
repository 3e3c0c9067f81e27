// Components that count their work in files, and bring down rank 1 as the variable FATE says.

#include <hwy/targets.h>

#include <atomic>
#include <chrono>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <gromlet/error.hpp>
#include <gromlet/interfaces/distance.hpp>
#include <gromlet/interfaces/generation_kernel.hpp>
#include <gromlet/plugin.hpp>
#include <thread>

namespace {

using namespace gromlet;

std::string variable(const char* name) {
  const char* value = secure_getenv(name);
  return value != nullptr ? value : "";
}

void count_work() {
  std::ofstream("work-" + variable("OMPI_COMM_WORLD_RANK"), std::ios::app) << '.';
}
bool is_doomed() { return variable("OMPI_COMM_WORLD_RANK") == "1"; }

/// Its processor seems to have no vector unit.
[[gnu::constructor]] void age() {
  if (is_doomed() && variable("FATE") == "age") {
    hwy::DisableTargets(~HWY_STATIC_TARGET);
  }
}

struct Size final : PreparedGraph {
  explicit Size(Index nodes) : nodes(nodes) {}
  Index nodes;
};

class Mortal final : public Distance {
 public:
  Prepared prepare(const Graph& graph) const override {
    return std::make_unique<Size>(graph.nodes());
  }

  Solution between(const PreparedGraph& first, const PreparedGraph& second, Matrix* /*coupling*/,
                   Context& context) const override {
    static std::atomic<int> solves = 0;
    if (is_doomed() && ++solves == 20) {
      if (variable("FATE") == "kill") {
        static_cast<void>(std::raise(SIGKILL));
      } else if (variable("FATE") == "refuse") {
        throw InputError("not this graph");
      }
      context.warn("a word from afar");
    }
    count_work();
    // Slow enough to be kept for --resume, and for every rank to get a share.
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
    const Index gap =
        dynamic_cast<const Size&>(first).nodes - dynamic_cast<const Size&>(second).nodes;
    return {static_cast<double>(std::abs(gap)), {}};
  }
};

/// When it is to be killed, it dawdles until EM has saved its state.
class MortalRbf final : public GenerationKernel {
 public:
  double cost(double distance, double sigma) const override { return sigma * distance; }
  double slope(double /*distance*/, double sigma) const override {
    count_work();
    if (is_doomed() && variable("FATE") == "kill") {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
      for (const auto& file : std::filesystem::directory_iterator("out/.checkpoint")) {
        if (file.path().filename().string().starts_with("state")) {
          static_cast<void>(std::raise(SIGKILL));
        }
      }
    }
    return sigma;
  }
};

GROMLET_COMPONENT(Mortal, "mortal", "The difference in size.");
GROMLET_COMPONENT(MortalRbf, "mortal-rbf", "The same as rbf.");

}  // namespace
