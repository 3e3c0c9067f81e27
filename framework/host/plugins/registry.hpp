#pragma once

#include <gromlet/abi.hpp>
#include <gromlet/component.hpp>
#include <set>
#include <span>

namespace gromlet::host {

/// Every interface, in the order of the data's flow.
const std::vector<std::string>& interface_names();
/// "generation kernel" for "generation-kernel".
std::string spoken(std::string interface);

struct Registered {
  std::string interface;
  std::string name;
  std::string summary;
  std::string library;
  std::function<Component*()> factory;
  bool yields_its_name = false;
  bool is_method = false;  ///< A distance, or anything that is fitted to graphs.

  /// With every parameter at its default and no slot filled.
  std::shared_ptr<Component> create() const;
  /// "the generation kernel 'rbf'"
  std::string title() const;
};

/// The components on offer. A library that fails to load is a problem, and stops nothing else.
class Registry {
 public:
  /// The built-in executor, the installed plugins, and those on GROMLET_PLUGIN_PATH.
  Registry();

  /// It takes one plugin's file too.
  void add_folder(const std::string& folder);
  /// Throws InputError where add_folder() would note a problem.
  void add_library(const std::string& file);
  void add(const ComponentEntry& entry, const std::string& library);
  /// It replaces a component of the same name from the same file.
  void add(Registered added);

  /// Adds the components of a .py file. Only a program that runs within Python has one.
  using ScriptLoader = void (*)(Registry& registry, const std::string& file);
  static void load_scripts_with(ScriptLoader loader);

  /// Sorted by interface, then name.
  const std::vector<Registered>& components() const { return components_; }
  std::vector<Registered> of(std::string_view interface) const;
  std::vector<std::string> names(std::span<const std::string> interfaces) const;
  /// Left out of components(), because their constructors or declare() throw.
  const std::vector<Registered>& broken() const { return broken_; }
  const std::vector<std::string>& problems() const { return problems_; }

  /// Throws InputError, without a place, if there is no such component or more than one.
  Registered find(const std::string& name, std::span<const std::string> interfaces) const;

 private:
  std::vector<Registered> components_;
  std::vector<Registered> broken_;
  std::vector<std::string> problems_;
  std::set<std::string> loaded_;
};

}  // namespace gromlet::host
