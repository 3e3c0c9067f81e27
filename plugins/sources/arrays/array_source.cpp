#include "array_source.hpp"

#include <algorithm>
#include <filesystem>
#include <gromlet/text.hpp>

#include "sparse_matrix.hpp"
#include "subjects.hpp"

namespace gromlet::formats {
namespace {

/// Among this many files or fewer, an array of another shape says something about the graphs.
constexpr std::size_t kFewArrays = 32;

bool is_npz(const DataFile& file) { return file.unpacked(4).starts_with("PK\3\4"); }

bool is_model(const std::vector<DataFile>& entries) {
  return find_file(entries, "manifest.npy").has_value();
}

std::string item_of(const NpyArray& array, Index at) {
  return array.texts.empty() ? format_real(array.numbers[at]) : array.texts[at];
}

}  // namespace

void ArraySource::declare(Schema& schema) {
  RecordSource::declare(schema);
  schema
      .parameter("subjects", subjects_,
                 "A table with a row of fields for each graph. subjects.csv and participants.tsv "
                 "are found in the folder.")
      .path();
}

bool ArraySource::is_companion(const DataFile& file, const std::vector<DataFile>& others) const {
  if (file.path() == subjects_ || is_subject_table(file)) {
    return true;
  }
  if (others.size() > kFewArrays || file.extension() != ".npy" || is_scipy_matrix(file, others)) {
    return false;
  }
  const std::optional<NpyArray> outline = peek_npy(file);
  return is_model(others) || (outline && !fits(*outline));
}

int ArraySource::recognizes(const DataFile& file, std::string_view head) const {
  if (is_npz(file)) {
    const std::vector<DataFile> entries = files_in(file);
    const auto is_main = [&](const DataFile& entry) {
      return entry.extension() == ".npy" && !is_companion(entry, entries) && !is_npz(entry) &&
             recognizes(entry, "") > 0;
    };
    return std::ranges::any_of(entries, is_main) ? kByValues : 0;
  }
  const std::optional<NpyArray> outline = peek_npy(file);
  return outline && fits(*outline) ? kByValues : recognizes_text(file, head);
}

void ArraySource::parse(const DataFile& file, const std::vector<DataFile>& others, Records& records,
                        GraphSink& sink) const {
  if (!is_npz(file)) {
    // NumPy's and SciPy's own names for an entry say less than that of their archive.
    const std::filesystem::path archive = std::filesystem::path(file.path()).parent_path();
    if (archive.extension() == ".npz" && (file.stem() == "format" || others.size() == 1)) {
      records.origin.first = archive.stem();
    }
    parse_array(file, others, records, sink);
    return;
  }
  const std::vector<DataFile> entries = files_in(file);
  for (const DataFile& entry : entries) {
    if (!is_companion(entry, entries)) {
      parse_array(entry, entries, records, sink);
    }
  }
}

void ArraySource::parse_array(const DataFile& file, const std::vector<DataFile>& others,
                              Records& records, GraphSink& sink) const {
  if (is_scipy_matrix(file, others) || !peek_npy(file)) {
    parse_other(file, others, records, sink);
    return;
  }
  const NpyArray array = read_npy_array(file);
  if (array.numbers.empty()) {
    throw InputError({file.path()}, "holds no numbers");
  }
  const Stack stack = stack_of(array, file, records, sink);
  std::vector<std::pair<std::string, NpyArray>> fields;
  for (const DataFile& other :
       std::span(others).first(others.size() > kFewArrays ? 0 : others.size())) {
    if (file.path() == data_path() || other.extension() != ".npy" || !is_companion(other, others)) {
      continue;
    }
    NpyArray field = read_npy_array(other);
    if (std::ssize(field.numbers) + std::ssize(field.texts) == stack.graphs) {
      fields.emplace_back(other.stem() == "labels" ? "label" : other.stem(), std::move(field));
    } else {
      sink.warn(other.path() + ": left out, for it is neither a graph nor a value for each graph");
    }
  }
  for (Index graph = 0; graph < stack.graphs; ++graph) {
    records.add_graph(0);
    for (const auto& [name, field] : fields) {
      records.graphs.set(name, item_of(field, graph));
    }
    stack.fill(graph);
  }
}

void ArraySource::finish(const std::vector<DataFile>& others, Records& records,
                         GraphSink& sink) const {
  if (!subjects_.empty()) {
    join_subjects(DataFile(subjects_), records, sink);
  } else if (const auto table = std::ranges::find_if(others, is_subject_table);
             table != others.end() && !is_single_file(data_path())) {
    join_subjects(*table, records, sink);
  }
}

}  // namespace gromlet::formats
