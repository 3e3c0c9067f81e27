#pragma once

#include "core/reporter.hpp"

namespace gromlet::report {

/// Draws figures as SVG files, and the page as HTML.
class HtmlReporter final : public Reporter {
 public:
  Value write_job_figures(const FinishedJob& job, Outputs& folder, Context& context) const override;
  Value write_run_figures(const Value& results, Outputs& root) const override;
  std::string page(const RunRecord& run) const override;
};

}  // namespace gromlet::report
