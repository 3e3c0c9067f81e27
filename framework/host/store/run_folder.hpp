#pragma once

#include "core/reporter.hpp"
#include "host/store/folder.hpp"
#include "host/store/journal.hpp"

namespace gromlet::host {

inline constexpr long kResultsFormat = 1;

/// What to do about an earlier run in the folder.
enum class Earlier { kRefuse, kOverwrite, kResume };

/// The folder of one run, with its results.json, its report and its checkpoint.
class RunFolder {
 public:
  /// Throws InputError if `path` is in use, or holds files that it may not. Writes nothing yet.
  RunFolder(const std::string& path, Earlier earlier, const Reporter& reporter);

  /// Writes pipeline.yaml, after removing the files of an earlier run and no others. To resume, it
  /// instead requires the same pipeline and data. False if that run had finished: results() has
  /// them.
  bool start(const Value& pipeline);
  Journal& journal() { return *journal_; }
  /// For another process of the run that has started in `path`.
  static std::unique_ptr<Journal> follower_journal(const std::string& path, int process);
  /// Removes the checkpoint.
  void finish();

  /// Rewrites results.json, so that finished jobs survive a later failure.
  void add_result(Value result);
  /// Writes the sweep curves and report.html, from the results so far. `graphs` is 0 if it varies,
  /// and `failure` is why the run ended early, if it did.
  void write_report(Index graphs, const std::vector<std::string>& warnings,
                    const std::string& failure = "");

  const Value& results() const { return results_; }

 private:
  void claim();
  void require_same_run(const Value& pipeline) const;
  void remove_earlier_run() const;
  void write_results();

  Folder root_;
  Earlier earlier_;
  const Reporter& reporter_;
  std::optional<FolderLock> lock_;
  std::optional<Journal> journal_;
  Value pipeline_;
  Value results_ = Value::list();
  Value figures_ = Value::list();
};

/// The first of runs/STEM, runs/STEM-2, ... that is vacant; or, to resume, the last before it.
std::string default_run_folder(const std::string& pipeline_path, Earlier earlier);

}  // namespace gromlet::host
