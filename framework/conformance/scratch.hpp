#pragma once

#include <gromlet/archive.hpp>

namespace gromlet::conformance {

/// A temporary folder, removed with all that it holds.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  const std::string& path() const { return path_; }
  /// Returns the file's path.
  std::string write(const std::string& name, std::string_view bytes) const;
  /// The bytes of each of these files, by name.
  Archive read(std::span<const std::string> names) const;

 private:
  std::string path_;
};

/// `archive` as it comes back from a model file.
Archive through_model_file(const Archive& archive);

}  // namespace gromlet::conformance
