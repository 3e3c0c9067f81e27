#include "host/store/run_folder.hpp"

#include <algorithm>
#include <filesystem>
#include <gromlet/text.hpp>

#include "core/yaml.hpp"
#include "io/json.hpp"

namespace gromlet::host {
namespace {

namespace fs = std::filesystem;

constexpr const char* kResultsFile = "results.json";
constexpr const char* kReportFile = "report.html";
constexpr const char* kPipelineFile = "pipeline.yaml";
constexpr const char* kCheckpointFolder = ".checkpoint";

void remove_output(const fs::path& root, const fs::path& name) {
  // Folders on the way go too once they are empty; remove() fails on the others.
  std::error_code not_empty;
  for (fs::path part = name; stays_inside(part) && !not_empty; part = part.parent_path()) {
    fs::remove(root / part, not_empty);
  }
}

void remove_figures(const fs::path& root, const fs::path& folder, const Value& owner) {
  if (const Value* figures = owner.find("figures")) {
    for (const Value& figure : figures->items()) {
      remove_output(root, folder / figure.at("file").text());
    }
  }
}

/// `present` without the defaults of parameters that did not exist when `earlier` was written, and
/// with the others in its order.
Value without_new_defaults(Value present, const Value& earlier) {
  std::erase_if(present.members(), [&](const Value::Member& member) {
    const bool is_default = member.value.where.file.empty();
    return is_default && earlier.find("use") != nullptr && earlier.find(member.key) == nullptr;
  });
  if (earlier.find("use") != nullptr) {
    std::ranges::stable_sort(present.members(), {}, [&](const Value::Member& member) {
      return std::ranges::find(earlier.members(), member.key, &Value::Member::key);
    });
  }
  for (Value::Member& member : present.members()) {
    if (const Value* before = earlier.find(member.key)) {
      member.value = without_new_defaults(member.value, *before);
    }
  }
  for (std::size_t i = 0; i < std::min(present.items().size(), earlier.items().size()); ++i) {
    present.items()[i] = without_new_defaults(present.items()[i], earlier.items()[i]);
  }
  return present;
}

/// Methods and tasks may read files of their own, such as a saved model. Their paths are absolute.
void require_unchanged_files(const Value& part, Journal& journal) {
  std::error_code absent;
  if (part.is_text() && part.text().starts_with('/') && fs::is_regular_file(part.text(), absent)) {
    journal.require_unchanged(read_bytes(part.text()), part.text());
  }
  for (const Value& item : part.items()) {
    require_unchanged_files(item, journal);
  }
  for (const Value::Member& member : part.members()) {
    require_unchanged_files(member.value, journal);
  }
}

}  // namespace

RunFolder::RunFolder(const std::string& path, Earlier earlier, const Reporter& reporter)
    : root_(path), earlier_(earlier), reporter_(reporter) {
  if (!is_vacant(path)) {
    claim();
  }
}

void RunFolder::claim() {
  const fs::path root = root_.path();
  lock_.emplace(root);
  const bool is_unfinished = fs::exists(root / kCheckpointFolder);
  if (earlier_ == Earlier::kRefuse && is_unfinished) {
    throw InputError(
        {root}, "holds an unfinished run; pass --resume or --overwrite, or choose another --out");
  }
  if (earlier_ == Earlier::kRefuse ||
      (earlier_ == Earlier::kResume && !is_unfinished && !fs::exists(root / kResultsFile))) {
    require_vacant(root);
  }
}

void RunFolder::require_same_run(const Value& pipeline) const {
  const std::string file = root_.path() + "/" + kPipelineFile;
  const Value earlier = parse_yaml(read_text(file), file);
  const bool is_older = earlier.find("versions") != nullptr &&
                        to_yaml(earlier.at("versions")) != to_yaml(pipeline.at("versions"));
  // Through YAML, so that both are spelled alike.
  Value present =
      parse_yaml(to_yaml(is_older ? without_new_defaults(pipeline, earlier) : pipeline), "");
  present.take("executor");  // It changes no result.
  if (!fs::exists(fs::path(root_.path()) / kCheckpointFolder)) {
    present.take("versions");  // A finished run is only read, so any version may have made it.
  }
  for (const Value::Member& part : present.members()) {
    if (const Value* before = earlier.find(part.key);
        before == nullptr || to_yaml(*before) != to_yaml(part.value)) {
      throw InputError({file}, in_quotes(part.key) +
                                   " has changed since the run that is to be resumed; "
                                   "undo that, or start again with --overwrite");
    }
  }
}

void RunFolder::remove_earlier_run() const {
  const fs::path root = root_.path();
  const fs::path listing = root / kResultsFile;
  if (!fs::exists(listing)) {
    return;
  }
  const Value earlier = parse_json(read_text(listing), listing);
  for (const Value& result : earlier.at("results").items()) {
    const fs::path folder = result.at("folder").text();
    for (const Value& file : result.at("files").items()) {
      remove_output(root, folder / file.text());
    }
    remove_figures(root, folder, result);
  }
  remove_figures(root, "", earlier);
  remove_output(root, kReportFile);
  fs::remove(listing);
}

bool RunFolder::start(const Value& pipeline) {
  if (!lock_) {
    claim();
  }
  const fs::path root = root_.path();
  pipeline_ = pipeline;
  if (earlier_ != Earlier::kResume) {
    fs::remove_all(root / kCheckpointFolder);
    remove_earlier_run();
    fs::remove(root / kPipelineFile);
  } else if (fs::exists(root / kPipelineFile)) {
    require_same_run(pipeline);
    if (!fs::exists(root / kCheckpointFolder)) {
      results_ = parse_json(read_text(root / kResultsFile), root / kResultsFile).at("results");
      return false;
    }
  }
  journal_.emplace(root / kCheckpointFolder, Journal::Thrift());
  require_unchanged_files(pipeline.at("methods"), *journal_);
  require_unchanged_files(pipeline.at("tasks"), *journal_);
  root_.write_text(kPipelineFile, to_yaml(pipeline));
  return true;
}

std::unique_ptr<Journal> RunFolder::follower_journal(const std::string& path, int process) {
  const fs::path root = path;
  // Makes a network file system forget that the folder was not there a moment ago.
  std::error_code exists;
  fs::create_directory(root, exists);
  if (!fs::exists(root / kPipelineFile)) {
    throw InputError({path}, "cannot be seen from here; choose an --out that all machines share");
  }
  return std::make_unique<Journal>(root / kCheckpointFolder, Journal::Thrift(), process);
}

void RunFolder::finish() {
  journal_.reset();
  fs::remove_all(fs::path(root_.path()) / kCheckpointFolder);
}

void RunFolder::add_result(Value result) {
  results_.append(std::move(result));
  write_results();
}

void RunFolder::write_report(Index graphs, const std::vector<std::string>& warnings,
                             const std::string& failure) {
  figures_ = reporter_.write_run_figures(results_, root_);
  if (!figures_.items().empty()) {
    write_results();
  }
  root_.write_text(kReportFile, reporter_.page({root_.path(), pipeline_, results_, figures_, graphs,
                                                warnings, failure}));
}

void RunFolder::write_results() {
  root_.write_json(
      kResultsFile,
      Value::map({{"format", kResultsFormat}, {"results", results_}, {"figures", figures_}}));
}

std::string default_run_folder(const std::string& pipeline_path, Earlier earlier) {
  const std::string first = "runs/" + fs::path(pipeline_path).stem().string();
  std::string path = first;
  std::string last_used = first;
  for (int number = 2; !is_vacant(path); ++number) {
    last_used = path;
    path = first + "-" + std::to_string(number);
  }
  return earlier == Earlier::kResume ? last_used : path;
}

}  // namespace gromlet::host
