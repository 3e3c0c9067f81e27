#pragma once

#include "core/reporter.hpp"
#include "host/data/dataset.hpp"
#include "host/exec/runtime.hpp"
#include "host/plan/pipeline.hpp"

namespace gromlet::host {

/// One process's part in running a pipeline's setups.
class SetupRunner {
 public:
  using AddResult = std::function<void(Value)>;

  /// Reads the first setup's data.
  SetupRunner(const Pipeline& pipeline, const Team& team, int threads, const Reporter& reporter,
              Console& console);

  /// Of the setup that ran last, or is to run first.
  const Dataset& data() const { return loaded_->data; }
  /// How many graphs the setups so far had; 0 if that varies.
  Index graphs() const { return graphs_; }

  /// Runs every job into its folder under `root`. The leader gets the results, in order.
  void run_all(const std::string& root, Journal& journal, const AddResult& add_result);

 private:
  /// Data, and a runtime with its seed. Setups in a row often share both.
  struct LoadedData {
    LoadedData(const Setup& setup, const Team& team, int threads, Console& console);

    std::string key;
    Runtime runtime;
    Dataset data;
  };

  void run_together(Index number, const Team& team, const AddResult& add_result);
  void run_apart(Index first, Index count, const AddResult& add_result);
  void count_graphs(Index graphs);

  const Pipeline& pipeline_;
  const Team& team_;
  int threads_;
  const Reporter& reporter_;
  Console& console_;
  std::optional<LoadedData> loaded_;
  std::atomic<Index> graphs_;
  std::string root_;
  Journal* journal_ = nullptr;
};

}  // namespace gromlet::host
