#include "host/exec/team.hpp"

#include <algorithm>

namespace gromlet::host {
namespace {

/// Blocks carry numbers. These texts are short, so a number for each letter will do.
std::vector<double> letters_of(const std::string& text) { return {text.begin(), text.end()}; }
std::string text_of(std::span<const double> letters) { return {letters.begin(), letters.end()}; }

void run_in_turn(const Blocks& blocks) {
  for (Index block = 0; block < blocks.count; ++block) {
    blocks.collect(block, blocks.compute(block));
  }
}

}  // namespace

Team::Team(Slot<Executor> executor)
    : executor_(std::move(executor)), place_(executor_ ? executor_->join() : Place()) {}

void Team::run(const Blocks& blocks, const Executor::LocalRunner& run_locally) const {
  if (executor_) {
    executor_->run(blocks, run_locally);
  } else {
    run_locally(blocks);
  }
}

void Team::share_out(Index count, const std::function<std::string(Index)>& compute,
                     const std::function<void(const std::string&)>& collect) const {
  run({.label = "",
       .count = count,
       .compute = [&](Index block) { return letters_of(compute(block)); },
       .collect = [&](Index, std::span<const double> letters) { collect(text_of(letters)); },
       .only_for_files = true},
      {run_in_turn});
}

std::vector<std::string> Team::gather(const std::string& mine) const {
  if (place_.processes == 1) {
    return {mine};
  }
  std::vector<std::string> all;
  run({.label = "",
       .count = place_.processes,
       .compute = [&](Index) { return letters_of(mine); },
       .collect = [&](Index, std::span<const double> letters) { all.push_back(text_of(letters)); },
       .resident = true},
      {run_in_turn});
  return all;
}

bool Team::everywhere(bool holds_here) const {
  return std::ranges::none_of(gather(holds_here ? "yes" : ""), &std::string::empty);
}

void Team::fail(const std::exception& error) const {
  if (executor_) {
    executor_->fail(error);
  }
}

}  // namespace gromlet::host
