#include "host/store/model_file.hpp"

#include <fmt/core.h>

#include <gromlet/text.hpp>

#include "io/json.hpp"
#include "io/npy.hpp"
#include "io/zip.hpp"

namespace gromlet::host {
namespace {

constexpr const char* kManifest = "manifest.npy";
constexpr std::string_view kArraySuffix = ".npy";
constexpr std::string_view kFeaturePrefix = "features/";
constexpr std::string_view kCensusPrefix = "census/";

Value read_manifest(const ZipEntries& entries, const std::string& path) {
  const auto found = entries.find(kManifest);
  const auto text = found == entries.end() ? std::nullopt : parse_npy_text(found->second);
  if (!text) {
    throw InputError({path},
                     "not a Gromlet model: it has no manifest; the task 'fit' writes models");
  }
  Value manifest = parse_json(*text, path);
  if (const long format = manifest.at("format").integer(); format > kModelFormat || format < 1) {
    throw InputError({path},
                     fmt::format("the model has format {}, but Gromlet {} reads up to format "
                                 "{}; upgrade Gromlet",
                                 format, GROMLET_VERSION, kModelFormat));
  }
  return manifest;
}

void add_entries(const Archive& archive, std::string_view prefix, ZipEntries& entries) {
  const auto add = [&](const auto& arrays) {
    for (const auto& [name, array] : arrays) {
      const bool is_reserved =
          prefix.empty() && (name.starts_with(kFeaturePrefix) || name.starts_with(kCensusPrefix));
      if (is_reserved ||
          !entries.emplace(fmt::format("{}{}{}", prefix, name, kArraySuffix), to_npy(array))
               .second) {
        throw std::logic_error("a model may not name an array " + in_quotes(name));
      }
    }
  };
  add(archive.arrays);
  add(archive.integer_arrays);
  add(archive.text_arrays);
}

bool fits_first_format(const Archive& archive) {
  return archive.integer_arrays.empty() && archive.text_arrays.empty();
}

}  // namespace

std::string to_npz(const ModelFile& contents) {
  ZipEntries entries;
  Value manifest = Value::map({
      {"format", fits_first_format(contents.model) && fits_first_format(contents.fitted_features) &&
                         fits_first_format(contents.census)
                     ? 1
                     : kModelFormat},
      {"gromlet", GROMLET_VERSION},
      {"seed", contents.seed},
      {"method", contents.method},
      {"features", contents.features},
      {"model", contents.model.values},
      {"fitted_features", contents.fitted_features.values},
      {"data", contents.data},
  });
  if (!contents.task.is_null()) {
    manifest.set("format", kModelFormat);
    manifest.set("task", contents.task);
  }
  if (!contents.census.values.members().empty()) {
    manifest.set("census", contents.census.values);
  }
  entries[kManifest] = text_to_npy(to_json(manifest));
  add_entries(contents.model, "", entries);
  add_entries(contents.fitted_features, kFeaturePrefix, entries);
  add_entries(contents.census, kCensusPrefix, entries);
  return to_zip(entries);
}

ModelFile read_model_file(const std::string& path) { return from_npz(read_bytes(path), path); }

ModelFile from_npz(std::string_view npz, const std::string& path) {
  const ZipEntries entries = read_zip(npz, path);
  const Value manifest = read_manifest(entries, path);
  ModelFile contents{
      manifest.at("method"), manifest.at("features"), manifest.at("seed").integer(), {}, {}};
  contents.model.values = manifest.at("model");
  contents.fitted_features.values = manifest.at("fitted_features");
  if (const Value* data = manifest.find("data")) {
    contents.data = *data;
  }
  if (const Value* task = manifest.find("task")) {
    contents.task = *task;
  }
  if (const Value* census = manifest.find("census")) {
    contents.census.values = *census;
  }
  for (const auto& [entry, bytes] : entries) {
    if (entry == kManifest) {
      continue;
    }
    const bool is_feature = entry.starts_with(kFeaturePrefix);
    const bool is_census = entry.starts_with(kCensusPrefix);
    const std::string file = entry.substr(is_feature || is_census ? entry.find('/') + 1 : 0);
    Archive& owner =
        is_feature ? contents.fitted_features : (is_census ? contents.census : contents.model);
    if (!file.ends_with(kArraySuffix) ||
        !add_npy(bytes, file.substr(0, file.size() - kArraySuffix.size()), owner)) {
      throw InputError({path}, "the model is damaged: " + in_quotes(entry) +
                                   " is no array of float64, int64 or bytes");
    }
  }
  return contents;
}

}  // namespace gromlet::host
