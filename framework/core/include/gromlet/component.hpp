#pragma once

#include <gromlet/schema.hpp>
#include <vector>

namespace gromlet {

struct DataOutline;  // In <gromlet/data_outline.hpp>.

/// The base of everything that a pipeline can name.
///
/// The host default-constructs it, calls declare(), writes the parameters and slots, and calls
/// validate(). From then on it is const, and is called from many threads at once.
class Component {
 public:
  Component() = default;
  Component(const Component&) = delete;
  Component& operator=(const Component&) = delete;
  virtual ~Component();

  virtual void declare(Schema& schema);
  /// Adds what is wrong with the parameters taken together. It must not compute.
  virtual void validate(std::vector<Objection>& objections) const;
  /// For a method, a feature step or a task: throws InputError if the data rules it out. It is
  /// called before any work starts, so it must be quick.
  virtual void check_data(const DataOutline& data) const;

  /// For messages, with what fills its slots: "the coupling solver 'a' with the transport solver
  /// 'b'".
  const std::string& introduction() const { return introduction_; }
  /// The host calls it when it builds the component.
  void introduce_as(std::string words) { introduction_ = std::move(words); }

 private:
  std::string introduction_ = "a component";
};

template <class Interface>
bool is(const Component& component) {
  return dynamic_cast<const Interface*>(&component) != nullptr;
}

}  // namespace gromlet
