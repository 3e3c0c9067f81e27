#pragma once

#include <gromlet/outputs.hpp>

namespace gromlet::host {

/// Outputs on disk. The folder is made when the first file is opened.
class Folder final : public Outputs {
 public:
  explicit Folder(std::string path, bool wants_figures = false)
      : path_(std::move(path)), wants_figures_(wants_figures) {}

  std::unique_ptr<OutputFile> open(const std::string& name) override;
  bool wants_figures() const override { return wants_figures_; }
  void add_figure(const std::function<Figure()>& make) override;

  const std::string& path() const { return path_; }
  /// The names that were opened, in order.
  const std::vector<std::string>& names() const { return names_; }
  /// Not yet made.
  const std::vector<std::function<Figure()>>& figures() const { return figures_; }

 private:
  std::string path_;
  bool wants_figures_;
  std::vector<std::string> names_;
  std::vector<std::function<Figure()>> figures_;
};

/// Outputs of a process that only helps the one that writes them.
class DiscardedOutputs final : public Outputs {
 public:
  std::unique_ptr<OutputFile> open(const std::string& name) override;
  bool wants_figures() const override { return true; }
  void add_figure(const std::function<Figure()>& make) override { figures_.push_back(make); }

  const std::vector<std::function<Figure()>>& figures() const { return figures_; }

 private:
  std::vector<std::function<Figure()>> figures_;
};

/// Keeps other processes from writing a folder, which it makes. It ends with the process.
class FolderLock {
 public:
  /// Throws InputError if another process has it.
  explicit FolderLock(const std::string& path);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

 private:
  int folder_;
};

/// Whether `name`, joined to a folder, stays inside it.
bool stays_inside(const std::string& name);

/// Whether there is nothing at `path`, or an empty folder.
bool is_vacant(const std::string& path);
/// Throws InputError, pointing to --overwrite, unless it is vacant.
void require_vacant(const std::string& path);

}  // namespace gromlet::host
