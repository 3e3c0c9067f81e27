#pragma once

// What every component promises: the same call gives the same bits, on any thread.

#include "subject.hpp"

namespace gromlet::conformance {

/// One use of a component, with all that it gives.
struct Call {
  std::string name;
  std::function<Archive(Context&)> make;
};

/// A call for each of `inputs`, which must outlive them.
template <class Inputs, class Make>
std::vector<Call> calls_for(const Inputs& inputs, Make make) {
  std::vector<Call> calls;
  calls.reserve(inputs.size());
  for (const auto& input : inputs) {
    calls.push_back(
        {input.name, [&input, make](Context& context) { return make(input, context); }});
  }
  return calls;
}

/// Checks "repeatability" and "thread safety".
void check_repeats(const Subject& subject, const std::vector<Call>& calls);
/// The same and "any schedule", for calls that may hand work to their context.
void check_repeats_and_schedules(const Subject& subject, const std::vector<Call>& calls);

}  // namespace gromlet::conformance
