#pragma once

#include <cstdint>
#include <gromlet/schema.hpp>

namespace gromlet::host {

/// The keys at the top of a pipeline, for the planner and for the editors' schema.
struct PipelineKeys {
  PipelineKeys() {
    schema.parameter("seed", seed, "The same seed gives the same results.")
        .at_least(0)
        .at_most(UINT32_MAX);
    schema.parameter(
        "data", unread_,
        "Where the graphs come from. Only a task that can do with a saved model needs none.");
    schema.parameter("features", unread_, kFeaturesHelp);
    schema
        .parameter("methods", unread_,
                   "Names of your choice, each for a distance, a dictionary or a graph kernel.")
        .required();
    schema.parameter("tasks", unread_, "What to do with each method.").required();
    schema.parameter("plugins", plugin_folders, "Folders with more plugins, or Python files.")
        .path();
    schema.parameter("executor", unread_, "Where the work runs.");
    schema.parameter("versions", unread_, "What a run was made with; not read.");
  }
  PipelineKeys(const PipelineKeys&) = delete;
  PipelineKeys& operator=(const PipelineKeys&) = delete;

  std::vector<std::string> names() const {
    std::vector<std::string> all;
    for (const Parameter& key : schema.parameters()) {
      all.push_back(key.name);
    }
    return all;
  }

  /// A method has this key too.
  static constexpr const char* kFeaturesHelp =
      "Steps that make or scale the nodes' columns. The default follows the data.";

  long seed = 0;
  std::vector<std::string> plugin_folders;
  Schema schema;

 private:
  Value unread_;  ///< For the keys that are not read through the schema.
};

/// The key of a method that names a model file.
inline const Parameter& declare_model_key(Schema& schema, std::string& path) {
  return schema.parameter("model", path, "A saved model to start from.").path();
}

/// The key of a task that picks its methods.
inline Parameter& declare_methods_key(Schema& schema, std::vector<std::string>& names) {
  return schema.parameter("methods", names, "The methods to run it on; by default all.");
}

/// The keys of `data` that the host reads, beside the source's parameters.
struct DataKeys {
  DataKeys() {
    schema.parameter("limit", limit, "Keeps the first graphs.").at_least(1);
    schema.parameter("stream", stream,
                     "Reads the graphs again for each pass instead of keeping them.");
    schema.parameter("checksum", checksum, "A run warns if the data has another.");
  }
  DataKeys(const DataKeys&) = delete;
  DataKeys& operator=(const DataKeys&) = delete;

  std::optional<int> limit;
  bool stream = false;
  std::string checksum;
  Schema schema;
};

}  // namespace gromlet::host
