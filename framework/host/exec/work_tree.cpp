#include "host/exec/work_tree.hpp"

#include <algorithm>

namespace gromlet::host {
namespace {

double seconds_between(WorkTree::Time from, WorkTree::Time to) {
  return std::chrono::duration<double>(to - from).count();
}

}  // namespace

WorkTree::WorkTree(Index steps, std::shared_ptr<Step> outer, Time now)
    : steps_(std::max<Index>(steps, 1)),
      started_(now),
      present_(std::make_shared<Step>(Step{now, std::move(outer)})) {
  if (present_->outer) {
    present_->outer->inner.push_back(this);
  }
}

void WorkTree::close() {
  present_->is_over = true;
  if (present_->outer) {
    present_->outer->inner.remove(this);
  }
}

void WorkTree::advance(Index steps, Time now) {
  done_ += steps;
  timed_steps_ += steps;
  timed_seconds_ += seconds_between(present_->started, now);
  present_->started = now;
}

std::shared_ptr<WorkTree::Step> WorkTree::begin_step(Time now) {
  return side_by_side_.emplace_back(std::make_shared<Step>(Step{now, present_}));
}

void WorkTree::end_step(const std::shared_ptr<Step>& step, Time now) {
  ++done_;
  ++timed_steps_;
  timed_seconds_ += seconds_between(step->started, now);
  step->is_over = true;
  side_by_side_.remove(step);
}

/// A step may hold several pieces of work in a row, of which only the present one is known. So it
/// is taken to last at least as long as the steps before it did.
double WorkTree::share_of(const Step& step, Time now) const {
  const double spent = seconds_between(step.started, now);
  double left = timed_steps_ > 0 ? timed_seconds_ / timed_steps_ - spent : 0;
  for (const WorkTree* inner : step.inner) {
    left = std::max(left, inner->seconds_left(now).value_or(0));
  }
  if (left > 0) {
    return spent / (spent + left);
  }
  constexpr double kOverdue = 0.9;
  return timed_steps_ > 0 ? kOverdue : 0;
}

double WorkTree::steps_taken(Time now) const {
  double taken = done_ + (side_by_side_.empty() ? share_of(*present_, now) : 0);
  for (const auto& step : side_by_side_) {
    taken += share_of(*step, now);
  }
  return std::min<double>(taken, steps_ - skipped_);
}

double WorkTree::seconds_spent(Time now) const { return seconds_between(started_, now); }

double WorkTree::share_done(Time now) const { return (skipped_ + steps_taken(now)) / steps_; }

std::optional<double> WorkTree::seconds_left(Time now) const {
  const double taken = steps_taken(now);
  if (taken <= 0) {
    return std::nullopt;
  }
  return seconds_spent(now) * (steps_ - skipped_ - taken) / taken;
}

}  // namespace gromlet::host
