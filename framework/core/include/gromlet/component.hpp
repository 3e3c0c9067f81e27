#pragma once

#include <gromlet/graph_parts.hpp>
#include <gromlet/method_abilities.hpp>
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
  /// What it reads of a graph beyond the simple undirected one; the host adds those of its slots.
  /// A source gives the parts that its parameters ask for.
  virtual GraphParts parts_used() const { return {}; }
  /// The interfaces of methods fill this in. It may be asked only once the slots are filled.
  virtual MethodAbilities abilities() const { return {}; }

  /// For built-in components that 0.1 lacked: a user's component of the same name, or a user's
  /// source for the same file, goes first, so that older pipelines mean what they meant.
  virtual bool yields_its_name() const { return false; }

  /// For messages: "the coupling solver 'a'".
  const std::string& title() const { return title_; }
  /// The same with what fills its slots: "... with the transport solver 'b'".
  std::string introduction() const { return title_ + slot_titles_; }
  /// The host calls it when it builds the component.
  void introduce_as(std::string title, std::string slot_titles = "") {
    title_ = std::move(title);
    slot_titles_ = std::move(slot_titles);
  }

 private:
  std::string title_ = "a component";
  std::string slot_titles_;
};

template <class Interface>
bool is(const Component& component) {
  return dynamic_cast<const Interface*>(&component) != nullptr;
}

}  // namespace gromlet
