#include "report/page.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <gromlet/words.hpp>
#include <map>
#include <set>
#include <sstream>

#include "core/yaml.hpp"
#include "report/figure_svg.hpp"
#include "report/html_table.hpp"
#include "report/markup.hpp"
#include "report/page_style.hpp"
#include "report/result_figures.hpp"

namespace gromlet::report {
namespace {

// These bound the page's text, so that only figures can fill it.
constexpr std::size_t kMostTableRows = 1200;
constexpr std::size_t kMostJobsShown = 400;
constexpr std::size_t kMostWarnings = 50;
constexpr std::size_t kLongestYaml = 200'000;

std::string data_title(const Value& data) {
  for (const char* key : {"name", "path", "use"}) {
    const Value* value = data.find(key);
    if (value != nullptr && !value_text(*value).empty()) {
      const std::filesystem::path path = value_text(*value);
      return !value->is_scalar()   ? "Several data sets"
             : path.has_filename() ? path.filename().string()
                                   : path.parent_path().filename().string();
    }
  }
  return "Several data sets";
}

std::string yaml_block(const Value& value, std::size_t longest) {
  const std::string yaml = to_yaml(value);
  if (yaml.size() <= longest) {
    return "<pre>" + escaped(yaml) + "</pre>";
  }
  return "<pre>" + escaped(yaml.substr(0, yaml.rfind('\n', longest) + 1)) + "…</pre>";
}

std::string contents_of(const std::string& path) {
  return (std::ostringstream() << std::ifstream(path).rdbuf()).str();
}

std::string file_link(const std::string& path, const std::string& text) {
  return fmt::format(R"(<a href="{}">{}</a>)", link_to(path), escaped(text));
}

std::string figure_card(const std::string& title, const std::string& task, const std::string& svg,
                        const std::string& caption_html) {
  return fmt::format(
      "<figure><h3>{} <small>{}</small></h3>\n{}<figcaption>{}</figcaption></figure>\n",
      escaped(title), escaped(task), svg, caption_html);
}

/// The results of one method at one point of the sweeps.
struct RunPoint {
  std::string method;
  std::string setting;
  std::size_t rank = 0;  // Among the points of its method.
  std::vector<const Value*> results = {};
};

/// Every method's first point, then every method's second, and so on.
std::vector<RunPoint> points_of(const Value& results) {
  std::vector<RunPoint> points;
  std::map<std::pair<std::string, std::string>, std::size_t> places;
  std::map<std::string, std::size_t> counts;
  for (const Value& result : results.items()) {
    const std::string& method = result.at("method").text();
    const std::string setting = setting_text(swept_values(result));
    const auto [place, is_new] = places.emplace(std::pair(method, setting), points.size());
    if (is_new) {
      points.push_back({method, setting, counts[method]++});
    }
    points[place->second].results.push_back(&result);
  }
  std::ranges::stable_sort(points, {}, &RunPoint::rank);
  return points;
}

std::string prefix_of(const Value& result) { return result.at("folder").text() + "/"; }

std::string file_links(const Value& result) {
  constexpr std::size_t kMostFileLinks = 8;
  const std::vector<Value>& files = result.at("files").items();
  std::vector<std::string> links;
  for (std::size_t i = 0; i < std::min(files.size(), kMostFileLinks); ++i) {
    links.push_back(file_link(prefix_of(result) + files[i].text(), files[i].text()));
  }
  if (files.size() > links.size()) {
    links.push_back(fmt::format("and {} more", files.size() - links.size()));
  }
  return links.empty()
             ? ""
             : fmt::format("<p>{}: {}</p>", escaped(result.at("task").text()), join(links, " · "));
}

std::string parts_note(const Value& result) {
  std::string note;
  std::vector<std::string> names;
  if (const Value* parts = result.at("metrics").find("parts")) {
    for (const Value& part : parts->items()) {
      const Value* name = part.find("use");
      names.push_back(name != nullptr ? name->text() : part.brief());
    }
    note = names.empty() ? "" : "It is made of " + join(names) + ". ";
  }
  if (const Value* parts = result.find("graph_parts")) {
    names.clear();
    std::ranges::transform(parts->items(), std::back_inserter(names), &Value::text);
    note += "It uses the graphs' " + join(names, " and ") + ".";
  }
  return note.empty() ? "" : "<p>" + escaped(note) + "</p>\n";
}

class PageWriter {
 public:
  explicit PageWriter(const RunRecord& run) : run_(run), tasks_(by_task(run.results)) {
    for (RunPoint& point : points_of(run.results)) {
      if (jobs_shown_ < kMostJobsShown) {
        jobs_shown_ += point.results.size();
        if (point.rank == 0) {
          methods_.push_back(point.method);
        }
        points_.push_back(std::move(point));
      }
    }
  }

  /// Chooses the figures that stand in the page itself.
  void embed(Index room) {
    const auto offer = [&](const std::string& prefix, const Value& figures) {
      for (const Value& figure : figures.items()) {
        const std::string path = prefix + figure.at("file").text();
        std::error_code missing;
        const auto size =
            static_cast<Index>(std::filesystem::file_size(run_.folder + "/" + path, missing) +
                               escaped(figure.at("caption").text()).size());
        if (!missing && size <= room) {
          room -= size;
          embedded_.insert(path);
        }
      }
    };
    offer("", run_.figures);
    for (const RunPoint& point : points_) {
      for (const Value* result : point.results) {
        offer(prefix_of(*result), result->at("figures"));
      }
    }
  }

  std::string html() const {
    const Value* data = run_.pipeline.find("data");
    const std::string title = data != nullptr ? escaped(data_title(*data)) : "A saved model";
    std::string page = fmt::format(
        "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
        R"(<meta name="viewport" content="width=device-width, initial-scale=1">)"
        R"(<meta http-equiv="Content-Security-Policy" )"
        R"(content="default-src 'none'; style-src 'unsafe-inline'">)"
        "\n<title>{0} · Gromlet</title>\n<style>{1}</style></head>\n"
        "<body><header><div><h1>{0}</h1><p>{2}</p>\n<nav>{3}</nav></div></header>\n<main>\n",
        title, kPageStyle, escaped(facts()), navigation());
    page += notices() + comparison() + sweeps();
    for (std::size_t number = 0; number < methods_.size(); ++number) {
      page += method_section(number);
    }
    if (jobs_shown_ < run_.results.items().size()) {
      page += fmt::format("<p>These are {} of the {} jobs; results.json lists them all.</p>\n",
                          jobs_shown_, run_.results.items().size());
    }
    return page +
           fmt::format(
               "<h2 id=\"pipeline\">Pipeline</h2><div class=\"card\"><p>{} has every default "
               "filled in, and runs again as it is.</p>{}</div>\n</main></body></html>\n",
               file_link("pipeline.yaml", "pipeline.yaml"),
               yaml_block(run_.pipeline, kLongestYaml));
  }

 private:
  std::string facts() const {
    return (run_.graphs > 0 ? counted(run_.graphs, "graph") + " · " : "") +
           counted(std::ssize(run_.results.items()), "result") + " · " +
           fmt::format("seed {} · Gromlet {}", value_text(run_.pipeline.at("seed")),
                       GROMLET_VERSION);
  }

  bool has_sweeps() const {
    return std::ranges::any_of(tasks_, [](const auto& task) { return !swept_keys(task).empty(); });
  }

  std::string navigation() const {
    std::string links = R"(<a href="#results">Results</a>)";
    links += has_sweeps() ? R"(<a href="#sweeps">Sweeps</a>)" : "";
    for (std::size_t number = 0; number < methods_.size(); ++number) {
      links += fmt::format(R"(<a href="#method-{}">{}</a>)", number, escaped(methods_[number]));
    }
    return links + R"(<a href="#pipeline">Pipeline</a>)";
  }

  std::string notices() const {
    constexpr Index kLongestNotice = 1000;
    std::string html;
    const auto add = [&](const char* kind, const std::string& message) {
      html += fmt::format("<div><b>{}:</b> {}</div>\n", kind,
                          escaped(shortened(message, kLongestNotice)));
    };
    if (!run_.failure.empty()) {
      add("The run ended early", run_.failure);
    }
    for (std::size_t i = 0; i < std::min(run_.warnings.size(), kMostWarnings); ++i) {
      add("Warning", run_.warnings[i]);
    }
    if (run_.warnings.size() > kMostWarnings) {
      add("Further warnings", std::to_string(run_.warnings.size() - kMostWarnings));
    }
    return html.empty() ? "" : "<div class=\"card warning\">" + html + "</div>\n";
  }

  std::string comparison() const {
    std::string tables;
    for (const TaskResults& task : tasks_) {
      tables += html_table(task, kMostTableRows / tasks_.size());
    }
    const bool has_bars = tables.find(R"(class="bar")") != std::string::npos;
    return fmt::format(
        "<h2 id=\"results\">Results <small>{}</small></h2>\n<div class=\"tables\">{}</div>\n",
        has_bars ? "Bars run from 0 to 1, and the orange mark is the chance level." : "", tables);
  }

  std::string sweeps() const {
    if (!has_sweeps()) {
      return "";
    }
    // Times differ from run to run, so they stay out of the figure files, which do not.
    std::string times;
    for (const TaskResults& task : tasks_) {
      for (const std::string& key : swept_keys(task)) {
        const Figure figure = sweep_time_figure(task, key);
        const DrawnFigure drawn = draw_figure(figure);
        times += figure_card(figure.title, "", drawn.svg, escaped(drawn.caption));
      }
    }
    return fmt::format(
        "<h2 id=\"sweeps\">Sweeps</h2><div class=\"figures\">{}</div>\n"
        "<details><summary>Times</summary><div class=\"figures\">{}</div></details>\n",
        figures("", "", run_.figures), times);
  }

  std::string figures(const std::string& task, const std::string& prefix,
                      const Value& listing) const {
    std::string html;
    for (const Value& figure : listing.items()) {
      const std::string path = prefix + figure.at("file").text();
      const bool embedded = embedded_.contains(path);
      html += figure_card(figure.at("title").text(), task,
                          embedded ? contents_of(run_.folder + "/" + path) : "",
                          (embedded ? escaped(figure.at("caption").text())
                                    : "The page has no room for it; open the") +
                              " " + file_link(path, "SVG"));
    }
    return html;
  }

  std::string method_section(std::size_t number) const {
    const std::string& method = methods_[number];
    const Value* use = run_.pipeline.at("methods").at(method).find("use");
    const bool names_more = use != nullptr && use->is_text() && use->text() != method;
    std::string html = fmt::format("<h2 id=\"method-{}\">{} <small>{}</small></h2>\n", number,
                                   escaped(method), names_more ? escaped(use->text()) : "");
    for (const RunPoint& point : points_) {
      html += point.method == method ? point_section(point) : "";
    }
    return html;
  }

  std::string point_section(const RunPoint& point) const {
    constexpr std::size_t kLongestParameters = 2000;
    std::string cards;
    std::string links;
    for (const Value* result : point.results) {
      cards += figures(result->at("task").text(), prefix_of(*result), result->at("figures"));
      links += file_links(*result);
    }
    std::string html =
        parts_note(*point.results.back()) +
        fmt::format(
            "<div class=\"figures\">{}</div>\n<details class=\"files\"><summary>Files and "
            "parameters"
            "</summary><div class=\"card\">{}{}</div></details>\n",
            cards, links, yaml_block(point.results.back()->at("parameters"), kLongestParameters));
    if (point.setting.empty()) {
      return html;
    }
    return fmt::format("<details{}><summary>{}</summary>\n{}</details>\n",
                       point.rank == 0 ? " open" : "", escaped(point.setting), html);
  }

  const RunRecord& run_;
  std::vector<TaskResults> tasks_;
  std::vector<RunPoint> points_;
  std::size_t jobs_shown_ = 0;
  std::vector<std::string> methods_;
  std::set<std::string> embedded_;
};

}  // namespace

std::string html_page(const RunRecord& run, Index most_bytes) {
  PageWriter writer(run);
  writer.embed(most_bytes - std::ssize(writer.html()));
  return writer.html();
}

}  // namespace gromlet::report
