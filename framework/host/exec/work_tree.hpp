#pragma once

#include <chrono>
#include <gromlet/matrix.hpp>
#include <list>
#include <memory>
#include <optional>

namespace gromlet::host {

/// Work made of steps, any of which may hold more work. It estimates the time that is left from the
/// steps that are done and from the work inside those under way. The caller holds a lock.
class WorkTree {
 public:
  using Time = std::chrono::steady_clock::time_point;

  /// A step that is under way.
  struct Step {
    Time started;
    std::shared_ptr<Step> outer;  ///< The step that its own work lies in, or null.
    std::list<const WorkTree*> inner = {};
    bool is_over = false;
  };

  /// `outer` is the step that this work lies in, or null.
  WorkTree(Index steps, std::shared_ptr<Step> outer, Time now);
  WorkTree(const WorkTree&) = delete;
  WorkTree& operator=(const WorkTree&) = delete;
  /// Takes it out of the outer step. It must be called before the tree is destroyed.
  void close();

  /// For steps that are taken one after another.
  const std::shared_ptr<Step>& present_step() const { return present_; }
  void advance(Index steps, Time now);

  /// For steps that run side by side.
  std::shared_ptr<Step> begin_step(Time now);
  void end_step(const std::shared_ptr<Step>& step, Time now);
  /// Counts a step that was taken elsewhere. One of an earlier attempt says nothing of the pace.
  void count_step(bool in_earlier_attempt) { ++(in_earlier_attempt ? skipped_ : done_); }

  double seconds_spent(Time now) const;
  /// From 0 to 1.
  double share_done(Time now) const;
  /// Empty while nothing is known.
  std::optional<double> seconds_left(Time now) const;

 private:
  double steps_taken(Time now) const;
  double share_of(const Step& step, Time now) const;

  Index steps_;
  Index done_ = 0;
  Index skipped_ = 0;
  Time started_;
  std::shared_ptr<Step> present_;
  std::list<std::shared_ptr<Step>> side_by_side_;
  Index timed_steps_ = 0;
  double timed_seconds_ = 0;
};

}  // namespace gromlet::host
