#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <gromlet/formats/numbers.hpp>
#include <gromlet/table.hpp>
#include <gromlet/text.hpp>
#include <set>
#include <utility>

#include "assembly.hpp"
#include "pieces.hpp"
#include "remembered_roles.hpp"

namespace gromlet::formats {
namespace {

/// labels.txt, classes.csv, NAME.label or NAME_classes.txt, where NAME is the data's own.
bool is_class_file(const DataFile& file, const std::string& own_name, bool needs_own_name) {
  const std::string extension = file.extension();
  const std::string key = name_key(file.stem());
  if (extension == ".label" || extension == ".labels" || extension == ".classes") {
    return !needs_own_name || key == own_name;
  }
  const bool is_table =
      extension.empty() || extension == ".txt" || extension == ".csv" || extension == ".tsv";
  return is_table &&
         std::ranges::any_of(std::array{"labels", "classes", "graphlabels"}, [&](auto word) {
           return key == own_name + word || (!needs_own_name && key == word);
         });
}

std::string own_name_key(const std::string& path) {
  return name_key(DataFile(path.ends_with('/') ? path.substr(0, path.size() - 1) : path).stem());
}

bool is_documentation(const DataFile& file) {
  const std::string key = name_key(file.stem());
  return key.starts_with("readme") || key.starts_with("licen") || file.extension() == ".md";
}

/// The files that may hold graphs.
std::vector<DataFile> candidates(std::vector<DataFile> files, const std::string& path) {
  if (files.size() > 1) {
    const std::string own_name = own_name_key(path);
    std::erase_if(files, [&](const DataFile& file) {
      return is_documentation(file) || is_class_file(file, own_name, false);
    });
  }
  return files;
}

std::string shared_folder(const std::vector<DataFile>& files) {
  std::string folder = files.front().folder();
  for (const DataFile& file : files) {
    while (!file.name().starts_with(folder)) {
      folder.pop_back();
      folder.resize(folder.rfind('/') + 1);
    }
  }
  return folder;
}

std::optional<DataFile> class_file_near(const std::string& path,
                                        const std::vector<DataFile>& inside) {
  const std::string own_name = own_name_key(path);
  std::vector<DataFile> found;
  std::ranges::copy_if(inside, std::back_inserter(found), [&](const DataFile& file) {
    return inside.size() > 1 && is_class_file(file, own_name, false);
  });
  if (found.empty()) {
    std::ranges::copy_if(files_beside(path), std::back_inserter(found),
                         [&](const DataFile& file) { return is_class_file(file, own_name, true); });
  }
  if (found.size() > 1) {
    throw InputError({path}, fmt::format("both {} and {} may hold the classes; name one with "
                                         "'classes', or set 'class' to none",
                                         found[0].name(), found[1].name()));
  }
  return found.empty() ? std::nullopt : std::optional(found.front());
}

}  // namespace

RecordSource::~RecordSource() = default;

void RecordSource::declare(Schema& schema) {
  schema.parameter("path", path_, "A file, folder, zip or gzip.").path().required();
  schema.parameter("class", roles_.graph_class, "The graph field that is the class; auto or none.");
  schema
      .parameter("classes", roles_.class_file,
                 "A file of classes: a list, or a table of id and class.")
      .path();
  schema.parameter("id", roles_.id, "The graph field that names each graph; auto or none.");
  schema.parameter("labels", roles_.labels,
                   "The node fields that are discrete labels; auto or none.");
  schema.parameter("attributes", roles_.attributes,
                   "The node fields that are numbers; auto or none.");
  schema.parameter("weight", roles_.weight, "The edge field that is the weight; auto or none.");
  schema.parameter("mass", roles_.mass, "The node field that is the mass; auto or none.");
  schema
      .parameter("group", roles_.group,
                 "The graph field, such as a patient, whose graphs stay in one fold.")
      .overridable();
  roles_.parts.declare(schema);
  Numbers::declare(schema, roles_.decimal);
}

bool RecordSource::is_companion(const DataFile& /*file*/,
                                const std::vector<DataFile>& /*others*/) const {
  return false;
}

std::string RecordSource::doubt_about_weight(const Field& /*weight*/,
                                             const Records& /*records*/) const {
  return "";
}

void RecordSource::finish(const std::vector<DataFile>& /*others*/, Records& /*records*/,
                          GraphSink& /*sink*/) const {}

int RecordSource::claims(const std::string& path) const {
  constexpr int kTriesPerExtension = 8;
  if (claims_by_majority()) {
    const std::vector<DataFile> all = files_at(path);
    std::vector<DataFile> files = candidates(all, path);
    std::erase_if(files, [&](auto& file) { return all.size() > 1 && is_companion(file, all); });
    std::vector<int> scores;
    for (std::size_t at = 0; at < files.size(); at += 1 + files.size() / kTriesPerExtension) {
      scores.push_back(recognizes(files[at], files[at].head()));
    }
    std::ranges::sort(scores);
    return scores.empty() ? 0 : scores[scores.size() / 2];
  }
  std::map<std::string, int> tries;
  int best = 0;
  for (const DataFile& file : candidates(files_at(path), path)) {
    if (++tries[file.extension()] <= kTriesPerExtension) {
      best = std::max(best, recognizes(file, file.head()));
    }
  }
  return best;
}

/// A file with the extension of a recognised one is read too, so that damage is reported.
std::vector<DataFile> RecordSource::graph_files(const std::vector<DataFile>& files,
                                                GraphSink& sink) const {
  std::vector<DataFile> chosen = candidates(files, path_);
  std::erase_if(chosen, [&](const DataFile& file) {
    return file.path() == roles_.class_file || (files.size() > 1 && is_companion(file, files));
  });
  std::set<std::string> extensions;
  for (const DataFile& file : chosen) {
    if (!extensions.contains(file.extension()) &&
        (chosen.size() == 1 || recognizes(file, file.head()) > 0)) {
      extensions.insert(file.extension());
    }
  }
  const auto others = std::stable_partition(
      chosen.begin(), chosen.end(),
      [&](const DataFile& file) { return extensions.contains(file.extension()); });
  if (others == chosen.begin()) {
    throw InputError({path_}, "holds no file in this format; check 'use' and 'path'");
  }
  if (const auto count = chosen.end() - others; count > 0) {
    const std::string skipped =
        others->name() + (count > 1 ? fmt::format(" and {} more", count - 1) : "");
    sink.record("ignored files", skipped);
    sink.warn(fmt::format("{}: left out what is in another format: {}", path_, skipped));
  }
  chosen.erase(others, chosen.end());
  return chosen;
}

void RecordSource::read(GraphSink& sink, Context& context) const {
  const std::vector<DataFile> files = files_at(path_);
  const std::vector<DataFile> others = is_single_file(path_) ? files_beside(path_) : files;
  Roles roles = roles_;
  roles.parts = roles_.parts.settled_with(sink);
  const std::vector<DataFile> chosen = graph_files(files, sink);
  if (sink.takes_pieces() && has_graph_lines() && is_single_file(path_) &&
      roles.class_file.empty()) {
    Roles for_pieces = roles;
    for_pieces.graph_class = "none";
    Index graphs_before = 0;
    const auto read_piece = [&](const DataFile& piece) {
      std::vector<Graph> graphs =
          graphs_in({piece}, files, others, for_pieces, &graphs_before, sink, context);
      return std::ranges::all_of(graphs, [&](Graph& graph) { return sink.add(std::move(graph)); });
    };
    if (for_each_piece(
            chosen.front(), [&](const DataFile& start) { return header_lines(start); },
            read_piece)) {
      return;
    }
  }
  hand_over(graphs_in(chosen, files, others, roles, nullptr, sink, context), sink);
}

std::vector<Graph> RecordSource::graphs_in(const std::vector<DataFile>& chosen,
                                           const std::vector<DataFile>& files,
                                           const std::vector<DataFile>& others, Roles& roles,
                                           Index* graphs_before, GraphSink& sink,
                                           Context& context) const {
  Records records;
  records.keeps_directions = roles.parts.directed;
  const std::size_t shared = shared_folder(chosen).size();
  for (const DataFile& file : chosen) {
    context.check_interrupt();
    const Index before = records.graphs.size();
    records.enter(file.path());
    records.origin = {file.folder().substr(shared) + file.stem(),
                      std::filesystem::path(file.name()).parent_path().filename()};
    parse(file, others, records, sink);
    if (records.graphs.size() == before) {
      throw InputError({file.path()}, "holds no graph; is it empty, or in another format?");
    }
  }

  finish(others, records, sink);

  std::optional<DataFile> class_file;
  roles = recall_roles(roles, records, path_, sink);
  if (!roles.class_file.empty()) {
    class_file.emplace(roles.class_file);
  } else if (roles.graph_class == "auto" && records.graphs.size() > 1) {
    class_file = class_file_near(path_, files);
    roles.class_file = class_file ? class_file->path() : "";
  }
  Choice choice = choose_fields(records, roles, path_, sink);
  leave_out_new_roles(choice, path_, sink);
  settle_roles(roles, choice, sink);
  if (const auto doubt =
          choice.weight != nullptr ? doubt_about_weight(*choice.weight, records) : "";
      !doubt.empty()) {
    sink.warn(path_ + ": " + doubt);
  }
  if (graphs_before != nullptr) {
    roles.id = choice.id != nullptr ? choice.id->name : "none";
    records.graphs_before = std::exchange(*graphs_before, *graphs_before + records.graphs.size());
  }
  std::vector<Graph> graphs = assemble(records, choice, roles, path_, sink);
  records = Records();
  if (class_file) {
    read_class_file(*class_file, graphs, sink);
  }
  // Only now, for a list of classes has their lines too.
  std::erase_if(graphs, [](const Graph& graph) { return graph.nodes() == 0; });
  unify_classes(graphs, path_, sink);
  return graphs;
}

void hand_over(std::vector<Graph> graphs, GraphSink& sink) {
  for (Graph& graph : graphs) {
    if (!sink.add(std::move(graph))) {
      return;
    }
  }
}

}  // namespace gromlet::formats
