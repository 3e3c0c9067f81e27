#pragma once

// A component of each interface that is right, until `fault` names the check that it is to fail.

#include <atomic>
#include <gromlet/context.hpp>
#include <gromlet/plugin.hpp>
#include <thread>

namespace gromlet::faulty {

template <class Interface>
class Faulty : public Interface {
 public:
  void declare(Schema& schema) override {
    Interface::declare(schema);
    schema.parameter("fault", fault_, "The check to fail.");
  }
  void validate(std::vector<Objection>& objections) const override {
    if (has("builds")) {
      objections.push_back({"fault", "it will not"});
    }
  }

 protected:
  bool has(std::string_view fault) const { return fault_ == fault; }
  double when(std::string_view fault, double error = 1) const { return has(fault) ? error : 0; }

  /// 0, but for the faults that make a call depend on more than its arguments.
  double noise(Context* context = nullptr) const {
    constexpr double kStep = 1e-13;
    if (has("repeatability")) {
      return kStep * (1 + calls_++ % 97);
    }
    if (has("thread safety")) {
      const int others = calls_++;
      if (std::this_thread::get_id() != builder_) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
      }
      --calls_;
      return kStep * others;
    }
    std::atomic<Index> last = 1;
    if (has("any schedule") && context != nullptr) {
      const auto compute = [&](Index block) { return std::vector<double>{1.0 * (last = block)}; };
      context->run({"", 2, compute, [](Index, std::span<const double>) {}});
    }
    return kStep * (1 - last);
  }

 private:
  std::string fault_ = "nothing";
  mutable std::atomic<int> calls_ = 0;
  std::thread::id builder_ = std::this_thread::get_id();
};

}  // namespace gromlet::faulty
