#include "report/html_reporter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <gromlet/words.hpp>
#include <set>

#include "report/figure_svg.hpp"
#include "report/markup.hpp"
#include "report/page.hpp"
#include "report/result_figures.hpp"

namespace gromlet::report {
namespace {

class FigureFiles {
 public:
  explicit FigureFiles(Outputs& outputs) : outputs_(outputs) {}

  void write(const std::string& task, const Figure& figure) {
    if (figure.panels.empty()) {
      return;
    }
    const DrawnFigure drawn = draw_figure(figure);
    const std::string stem = "figures/" + file_stem(task + "-" + figure.name);
    std::string file = stem + ".svg";
    for (int number = 2; !taken_.insert(file).second; ++number) {
      file = fmt::format("{}-{}.svg", stem, number);
    }
    outputs_.write_text(file, drawn.svg);
    listing_.append(Value::map(
        {{"file", file}, {"title", figure.title}, {"caption", std::string(trim(drawn.caption))}}));
  }

  const Value& listing() const { return listing_; }

 private:
  Outputs& outputs_;
  std::set<std::string> taken_;
  Value listing_ = Value::list();
};

}  // namespace

Value HtmlReporter::write_job_figures(const FinishedJob& job, Outputs& folder,
                                      Context& context) const {
  const Value& result = job.result;
  std::vector<std::function<Figure()>> makers = job.figures;
  if (std::ranges::count(result.at("files").items(), "matrix.npy", &Value::text) > 0) {
    makers.emplace_back([&] {
      return matrix_figure({.path = job.folder + "/matrix.npy",
                            .holds_distances = job.gives_distances,
                            .columns_are_rows = !job.starts_from_model},
                           job.graphs, context.seed());
    });
  }
  makers.emplace_back([&] { return confusion_figure(result.at("metrics")); });

  const std::string& task = result.at("task").text();
  FigureFiles files(folder);
  for (const auto& make : makers) {
    try {
      files.write(task, make());
    } catch (const Interrupted&) {
      break;  // The caller records the result, and then notices.
    } catch (const std::exception& error) {
      context.warn(fmt::format("{} on the method {}: a figure is left out: {}", task,
                               in_quotes(result.at("method").text()), error.what()));
    }
  }
  return files.listing();
}

std::string HtmlReporter::page(const RunRecord& run) const { return html_page(run); }

Value HtmlReporter::write_run_figures(const Value& results, Outputs& root) const {
  FigureFiles files(root);
  for (const TaskResults& task : by_task(results)) {
    for (const std::string& key : swept_keys(task)) {
      files.write(task.task, sweep_figure(task, key));
    }
  }
  return files.listing();
}

}  // namespace gromlet::report
