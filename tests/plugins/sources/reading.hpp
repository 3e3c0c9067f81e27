#pragma once

// Reads data as a pipeline would, and spells graphs out so that tests can compare them as text.

#include <map>

#include "support/components.hpp"
#include "support/files.hpp"

namespace gromlet::testing {

/// Contents by file name.
using Files = std::map<std::string, std::string>;

struct Reading {
  std::string format;
  std::vector<Graph> graphs;
  Value choices;
  std::string warnings;

  /// A line for each graph: "id=class | nodes | edges". A node is id:labels(attributes)*mass, an
  /// edge is from-to:weight, and what is absent or 1 is left out.
  std::string text() const;
};

/// `settings` are further keys of `data`, in YAML.
Reading read_path(const std::string& path, const std::string& settings = "");
/// Writes the files into a new folder, and reads `path` there. "$/" in `settings` is that folder.
Reading read_files(const Files& files, const std::string& path = "", std::string settings = "");
Reading read_file(const std::string& name, const std::string& bytes,
                  const std::string& settings = "");
/// The message of the InputError; empty if there is none.
std::string refusal(const Files& files, const std::string& path = "",
                    const std::string& settings = "");

std::string replaced(std::string text, const std::string& from, const std::string& to);
std::string repeated(const std::string& text, int times);

}  // namespace gromlet::testing
