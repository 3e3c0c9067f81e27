// Shortest augmenting paths (Jonker and Volgenant, 1987). On large square problems an auction
// (Bertsekas, 1988) first finds potentials under which those paths are short.

#include <algorithm>
#include <array>
#include <cmath>
#include <gromlet/context.hpp>
#include <gromlet/error.hpp>
#include <gromlet/numerics/assignment.hpp>
#include <gromlet/numerics/simd.hpp>
#include <limits>
#include <utility>

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "transport/assignment.cpp"
#include <hwy/foreach_target.h>
// The order matters.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gromlet::HWY_NAMESPACE::assignment {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<double, PaddedMatrix::kLanes>;
using Vector = hn::Vec<Tag>;
constexpr Tag kTag;
constexpr Index kWidth = hn::MaxLanes(kTag);
constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr int kNone = -1;

/// The least of some values, lane by lane, and where it is.
struct Least {
  HWY_INLINE void offer(Vector value) {
    places = hn::IfThenElse(hn::Lt(value, values), next, places);
    values = hn::Min(values, value);
    next = hn::Add(next, hn::Set(kTag, kWidth));
  }
  HWY_INLINE int place() const {
    const auto is_least = hn::Eq(values, hn::MinOfLanes(kTag, values));
    alignas(64) std::array<double, kWidth> lanes;
    hn::Store(places, kTag, lanes.data());
    return static_cast<int>(lanes[std::max<Index>(0, hn::FindFirstTrue(kTag, is_least))]);
  }

  Vector values;
  Vector places;
  Vector next;
};

HWY_INLINE Least none_yet() {
  return {hn::Set(kTag, kInfinity), hn::Zero(kTag), hn::Iota(kTag, 0)};
}

class Search {
 public:
  Search(const PaddedMatrix& cost, Assignment& result, PaddedMatrix& work, std::vector<int>& lists)
      : cost_(cost),
        stride_(cost.stride()),
        result_(result),
        largest_(simd::largest_magnitude(cost)) {
    work.reset(5, cost.columns());
    potentials_ = work.row(0);
    open_ = work.row(1);
    distances_ = work.row(2);
    sources_ = work.row(3);
    handicaps_ = work.row(4);
    lists.resize(3 * cost.columns());
    owners_ = lists.data();
    waiting_ = owners_ + cost.columns();
    reached_ = waiting_ + cost.columns();
    result.columns.resize(cost.rows());
    columns_ = result.columns.data();
    std::fill(potentials_ + cost.columns(), potentials_ + stride_, -kInfinity);
  }

  void solve() {
    constexpr Index kFewestForAuction = 64;
    result_.precision = 1e-13 * largest_;
    const bool is_square = cost_.rows() == cost_.columns();
    if (is_square) {
      guess_potentials();
    }
    Index free_rows = take_cheapest();
    if (is_square && cost_.rows() >= kFewestForAuction && free_rows > 8) {
      hold_auctions();
      free_rows = take_cheapest();
    }
    result_.paths = free_rows;
    for (Index number = 0; number < free_rows; ++number) {
      if (number % 64 == 63) {
        throw_if_interrupted();
      }
      augment(waiting_[number]);
    }
    result_.potentials.assign(potentials_, potentials_ + cost_.columns());
  }

 private:
  HWY_INLINE Vector net(const double* costs, const double* potentials, Index j) const {
    return hn::Sub(hn::Load(kTag, costs + j), hn::Load(kTag, potentials + j));
  }

  /// The given ones, unless they would swamp these costs; or else the columns' means.
  void guess_potentials() {
    if (const std::vector<double>& given = result_.potentials; !given.empty()) {
      if (const auto [low, high] = std::ranges::minmax(given); high - low <= 4 * largest_) {
        std::ranges::transform(given, potentials_,
                               [low = low](double value) { return value - low; });
        return;
      }
    }
    const Vector share = hn::Set(kTag, 1.0 / cost_.rows());
    for (Index i = 0; i < cost_.rows(); ++i) {
      for (Index j = 0; j < stride_; j += kWidth) {
        hn::Store(
            hn::MulAdd(share, hn::Load(kTag, cost_.row(i) + j), hn::Load(kTag, potentials_ + j)),
            kTag, potentials_ + j);
      }
    }
  }

  /// Each row takes its cheapest column if that is free. Returns how many are left waiting.
  Index take_cheapest() {
    std::fill_n(owners_, cost_.columns(), kNone);
    std::fill_n(handicaps_, stride_, 0.0);
    Index count = 0;
    for (int row = 0; row < cost_.rows(); ++row) {
      const double* costs = cost_.row(row);
      Least least = none_yet();
      for (Index j = 0; j < stride_; j += kWidth) {
        least.offer(net(costs, potentials_, j));
      }
      if (const int column = least.place(); owners_[column] == kNone) {
        take(row, column);
      } else {
        waiting_[count++] = row;
      }
    }
    return count;
  }

  /// Of columns that are equally near, a search then meets the free ones first.
  void take(int row, int column) {
    owners_[column] = row;
    columns_[row] = column;
    handicaps_[column] = 0x1p-50 * largest_;
  }

  /// The row outbids the owner of its cheapest column, and returns that owner.
  int bid(int row, double raise) {
    const double* costs = cost_.row(row);
    Least least = none_yet();
    Vector seconds = least.values;
    for (Index j = 0; j < stride_; j += kWidth) {
      const Vector value = net(costs, potentials_, j);
      seconds = hn::Min(seconds, hn::Max(value, least.values));
      least.offer(value);
    }
    const int column = least.place();
    const auto is_taken = hn::Eq(least.places, hn::Set(kTag, column));
    const Vector others = hn::IfThenElse(is_taken, seconds, least.values);
    potentials_[column] = costs[column] - hn::GetLane(hn::MinOfLanes(kTag, others)) - raise;
    return std::exchange(owners_[column], row);
  }

  /// It only moves the potentials, so it may stop at any point.
  void hold_auctions() {
    // How much the waiting rows would lose, if each took the next free column.
    double loss = 0;
    for (int column = 0, number = 0; column < cost_.columns(); ++column) {
      if (owners_[column] == kNone) {
        const double* costs = cost_.row(waiting_[number++]);
        Least least = none_yet();
        for (Index j = 0; j < stride_; j += kWidth) {
          least.offer(net(costs, potentials_, j));
        }
        loss +=
            costs[column] - potentials_[column] - hn::GetLane(hn::MinOfLanes(kTag, least.values));
      }
    }
    constexpr int kRounds = 5;
    constexpr Index kBidsPerRow = 30;
    const Index rows = cost_.rows();
    double raise = 0.3 * loss / rows;
    for (int round = 0; round < kRounds; ++round, raise /= 5) {
      throw_if_interrupted();
      std::fill_n(owners_, rows, kNone);
      Index bids_left = kBidsPerRow * rows;
      for (int first = 0; first < rows; ++first) {
        for (int row = first; row != kNone && bids_left > 0; --bids_left) {
          row = bid(row, raise);
        }
      }
    }
  }

  void augment(int free_row) {
    std::copy_n(potentials_, stride_, open_);
    std::fill_n(distances_, stride_, kInfinity);
    Index count = 0;
    double distance = 0;
    double offset = 0;  // The distance to `row`, less its potential.
    int column = kNone;
    for (int row = free_row; row != kNone;) {
      const double* costs = cost_.row(row);
      Least least = none_yet();
      for (Index j = 0; j < stride_; j += kWidth) {
        const Vector known = hn::Load(kTag, distances_ + j);
        const Vector found = hn::Add(net(costs, open_, j), hn::Set(kTag, offset));
        hn::Store(
            hn::IfThenElse(hn::Lt(found, known), hn::Set(kTag, row), hn::Load(kTag, sources_ + j)),
            kTag, sources_ + j);
        const Vector shorter = hn::Min(found, known);
        hn::Store(shorter, kTag, distances_ + j);
        least.offer(hn::Add(shorter, hn::Load(kTag, handicaps_ + j)));
      }
      column = least.place();
      distance = distances_[column];
      if (!std::isfinite(distance) || count == cost_.columns()) {
        throw InputError("the transport costs overflow; scale the features and weights down");
      }
      row = owners_[column];
      offset = row == kNone ? 0 : distance - cost_(row, column) + potentials_[column];
      potentials_[column] += distance;
      close(column);
      reached_[count++] = column;
    }
    std::for_each_n(reached_, count, [&](int reached) { potentials_[reached] -= distance; });
    for (int row = kNone; row != free_row;) {
      row = static_cast<int>(sources_[column]);
      const int left = columns_[row];
      take(row, column);
      column = left;
    }
  }

  /// In whole vectors, because a load would wait long for a narrower store.
  HWY_INLINE void close(int column) {
    const Index first = column / kWidth * kWidth;
    const auto is_it = hn::Eq(hn::Iota(kTag, 0), hn::Set(kTag, column - first));
    hn::Store(hn::IfThenElse(is_it, hn::Set(kTag, kInfinity), hn::Load(kTag, distances_ + first)),
              kTag, distances_ + first);
    hn::Store(hn::IfThenElse(is_it, hn::Set(kTag, -kInfinity), hn::Load(kTag, open_ + first)), kTag,
              open_ + first);
  }

  const PaddedMatrix& cost_;
  Index stride_;
  Assignment& result_;
  double largest_;
  double* potentials_;
  double* open_;  // The potentials, but −infinity for the columns that a search has reached.
  double* distances_;
  double* sources_;  // The row from which each column is nearest.
  double* handicaps_;
  int* columns_;
  int* owners_;
  int* waiting_;
  int* reached_;
};

}  // namespace gromlet::HWY_NAMESPACE::assignment

namespace gromlet::HWY_NAMESPACE {

void search(const PaddedMatrix& cost, Assignment& result, PaddedMatrix& work,
            std::vector<int>& lists) {
  assignment::Search(cost, result, work, lists).solve();
}

}  // namespace gromlet::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gromlet {

HWY_EXPORT(search);

void assign(const PaddedMatrix& cost, Assignment& assignment) {
  thread_local PaddedMatrix work;
  thread_local std::vector<int> lists;
  HWY_DYNAMIC_DISPATCH(search)(cost, assignment, work, lists);
}

}  // namespace gromlet
#endif
