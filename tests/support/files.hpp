#pragma once

// Scratch folders, result files, real data and the gromlet program.

#include <gromlet/graph.hpp>
#include <gromlet/value.hpp>
#include <optional>

namespace gromlet::testing {

std::string source_path(const std::string& relative);
std::string build_path(const std::string& relative);

/// A public data set such as "tu/MUTAG", from GROMLET_DATA or ../shared/data. If it is in neither,
/// the test is skipped.
std::optional<std::string> real_data(const std::string& relative);

Value read_json(const std::string& path);
Matrix read_npy(const std::string& path);
bool exists(const std::string& path);

bool contains(const std::string& text, const std::string& part);

struct Outcome {
  int status = 0;
  std::string out;
  std::string error;
};

/// An empty folder that is removed afterwards.
class Sandbox {
 public:
  Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  std::string path(const std::string& name = "") const { return root_ + "/" + name; }
  /// Makes the folders on the way, and returns the file's path.
  std::string write(const std::string& name, const std::string& bytes) const;
  /// Writes a TU folder, where the graphs' ids count from 1. All must have the same kinds of data.
  void write_graphs(const std::string& folder, std::span<const Graph> graphs) const;
  std::string read(const std::string& name) const;

  /// Runs a shell command in the folder, with the built gromlet on the PATH.
  Outcome shell(const std::string& command) const;
  /// Runs the pipeline into the folder `out`, requires success, and returns the list of results.
  Value run(const std::string& pipeline, const std::string& out = "out",
            const std::string& options = "") const;

 private:
  std::string root_;
};

}  // namespace gromlet::testing

/// Shows the whole text when the part is not in it.
#define CHECK_CONTAINS(text, part)                           \
  do {                                                       \
    const std::string whole_text = (text);                   \
    INFO(whole_text);                                        \
    CHECK(::gromlet::testing::contains(whole_text, (part))); \
  } while (false)
