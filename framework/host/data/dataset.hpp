#pragma once

#include <gromlet/data_outline.hpp>

#include "host/data/lazy_graphs.hpp"
#include "host/plan/data_plan.hpp"

namespace gromlet::host {

/// Checked graphs from a source. They are kept in memory, or read again for each pass.
class Dataset final : public GraphStream {
 public:
  /// Makes one pass, so that bad data is reported before any work starts. An empty plan gives no
  /// graphs.
  Dataset(DataPlan plan, Context& context);

  Index size() const override { return size_; }
  void for_each_batch(Index batch_size, const Visitor& visit) const override;
  void for_each_shuffled_batch(Index batch_size, unsigned long seed,
                               const Visitor& visit) const override;
  std::span<const Graph> all() const override;

  /// Visits every graph; but of a stream, which would be read again, at most `most_streamed`.
  void for_each_at_hand(int most_streamed, const std::function<void(const Graph&)>& visit) const;

  const DataPlan& plan() const { return plan_; }
  bool streams() const { return streams_; }
  const DataOutline& outline() const { return outline_; }
  const NodeFields& fields() const { return outline_.fields; }
  /// Of the graphs, not of the files' bytes.
  const std::string& checksum() const { return checksum_; }
  /// One line: how much was read, and which fields play which roles.
  std::string summary() const;
  /// What the source chose or ignored, by role.
  const Value& choices() const { return notes_.choices; }
  /// The fields that each of the source's parameters came to stand for.
  const Value& settled() const { return notes_.settled; }

  /// What a source tells its sink beside the graphs.
  struct Notes {
    Value choices = Value::map();
    Value settled = Value::map();
  };

 private:
  Notes read(std::optional<int> limit, const std::function<void(Graph)>& take) const;

  DataPlan plan_;
  Context& context_;
  bool streams_;
  Index size_ = 0;
  Index edges_ = 0;
  DataOutline outline_{*this};
  std::string checksum_;
  Notes notes_;
  LazyGraphs graphs_;
};

}  // namespace gromlet::host
