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

}  // namespace

std::string to_npz(const ModelFile& contents) {
  ZipEntries entries;
  entries[kManifest] = text_to_npy(to_json(Value::map({
      {"format", kModelFormat},
      {"gromlet", GROMLET_VERSION},
      {"seed", contents.seed},
      {"method", contents.method},
      {"features", contents.features},
      {"model", contents.model.values},
      {"fitted_features", contents.fitted_features.values},
      {"data", contents.data},
  })));
  for (const auto& [name, array] : contents.model.arrays) {
    if (name.starts_with(kFeaturePrefix) || name == "manifest") {
      throw std::logic_error("a model may not name an array " + in_quotes(name));
    }
    entries[fmt::format("{}{}", name, kArraySuffix)] = to_npy(array);
  }
  for (const auto& [name, array] : contents.fitted_features.arrays) {
    entries[fmt::format("{}{}{}", kFeaturePrefix, name, kArraySuffix)] = to_npy(array);
  }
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
  for (const auto& [entry, bytes] : entries) {
    if (entry == kManifest) {
      continue;
    }
    auto array = parse_npy(bytes);
    if (!array || !entry.ends_with(kArraySuffix)) {
      throw InputError({path},
                       "the model is damaged: " + in_quotes(entry) + " is no float64 array");
    }
    const std::string name = entry.substr(0, entry.size() - kArraySuffix.size());
    if (name.starts_with(kFeaturePrefix)) {
      contents.fitted_features.arrays[name.substr(kFeaturePrefix.size())] = std::move(*array);
    } else {
      contents.model.arrays[name] = std::move(*array);
    }
  }
  return contents;
}

}  // namespace gromlet::host
