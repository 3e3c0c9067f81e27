// The libFuzzer targets. GROMLET_FUZZ names one: a source, "pipeline", "model" or "saved".
// Input may be read or refused with InputError. Anything else is a finding.

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <gromlet/interfaces/source.hpp>
#include <gromlet/text.hpp>
#include <sstream>

#include "core/yaml.hpp"
#include "host/data/dataset.hpp"
#include "host/exec/runtime.hpp"
#include "host/store/model_file.hpp"
#include "io/npy.hpp"
#include "io/zip.hpp"
#include "plugins/models/mutants.hpp"

namespace gromlet::fuzz {
namespace {

using Target = std::function<void(const std::string&)>;

const host::Registry& registry() {
  static const host::Registry kRegistry;
  return kRegistry;
}

void save(const std::string& path, const std::string& bytes) {
  std::filesystem::remove(path);  // ext4 flushes a file to the disk when it is overwritten.
  std::ofstream(path, std::ios::binary) << bytes;
}

void allow_refusal(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError&) {
  }
}

/// The input takes the place of each file of the format's sample in turn.
Target source_target(const std::string& name) {
  namespace fs = std::filesystem;
  const std::string folder = "scratch-" + name;
  fs::remove_all(folder);
  fs::copy(fs::path(GROMLET_SAMPLES) / name, folder, fs::copy_options::recursive);
  std::map<std::string, std::string> files;
  for (const auto& file : fs::recursive_directory_iterator(folder)) {
    if (file.is_regular_file()) {
      files[file.path()] = read_bytes(file.path());
    }
  }
  const host::DataPlan plan{
      host::build_component(registry(), Value::map({{"use", name}, {"path", folder}}),
                            {Source::kInterface}),
      {},
      {},
      ""};
  return [=](const std::string& bytes) {
    std::ostringstream ignored;
    host::Console console(ignored, {.quiet = true});
    host::Runtime runtime(console, 1, 0);
    for (const auto& [path, original] : files) {
      save(path, bytes);
      allow_refusal([&] { plan.source.as<Source>().claims(folder); });
      allow_refusal([&] { host::Dataset(plan, runtime); });
      save(path, original);
    }
  };
}

/// The input as a whole file, and behind valid checksums as the manifest and as an array.
void load_model(const std::string& bytes) {
  static const ZipEntries kEmptyModel = read_zip(host::to_npz({}), "model");
  ZipEntries with_array = kEmptyModel;
  with_array["atoms.npy"] = bytes;
  for (const std::string& file :
       {bytes, to_zip({{"manifest.npy", text_to_npy(bytes)}}), to_zip(with_array)}) {
    allow_refusal([&] { host::from_npz(file, "model"); });
  }
}

void seed_models() {
  host::ModelFile model;
  model.model.put_matrix("atoms", Matrix(2, 3, 0.5));
  const ZipEntries entries = read_zip(host::to_npz(model), "model");
  std::filesystem::create_directories("corpus/model");
  save("corpus/model/whole", host::to_npz(model));
  save("corpus/model/array", entries.at("atoms.npy"));
  save("corpus/model/manifest", parse_npy_text(entries.at("manifest.npy")).value());
}

Target target_named(const std::string& name) {
  if (name == "pipeline") {
    return [](const std::string& bytes) {
      allow_refusal([&] { to_yaml(parse_yaml(decode_text(bytes), "pipeline")); });
    };
  }
  if (name == "model") {
    seed_models();
    return load_model;
  }
  if (name == "saved") {
    const auto models = std::make_shared<testing::SampleModels>(registry());
    for (std::size_t i = 0; i < models->all().size(); ++i) {
      save("corpus/saved/sample" + std::to_string(i), host::to_npz(models->all()[i]));
    }
    return [models](const std::string& bytes) {
      allow_refusal([&] { models->use(host::from_npz(bytes, "model")); });
    };
  }
  return source_target(name);
}

Target chosen_target;
bool takes_whole_models = false;

}  // namespace
}  // namespace gromlet::fuzz

extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*words*/) {
  const char* name = std::getenv("GROMLET_FUZZ");
  gromlet::fuzz::chosen_target = gromlet::fuzz::target_named(name != nullptr ? name : "");
  gromlet::fuzz::takes_whole_models = name != nullptr && std::string_view(name) == "saved";
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  gromlet::fuzz::chosen_target({bytes, size});
  return 0;
}

extern "C" std::size_t LLVMFuzzerMutate(char* bytes, std::size_t size, std::size_t most);

/// A model is unpacked, changed and packed again: changed bytes would only fail its checksums.
extern "C" std::size_t LLVMFuzzerCustomMutator(char* bytes, std::size_t size, std::size_t most,
                                               unsigned seed) {
  using namespace gromlet;
  if (!fuzz::takes_whole_models) {
    return LLVMFuzzerMutate(bytes, size, most);
  }
  fuzz::allow_refusal([&] {
    Random random(seed);
    const std::string mutant =
        host::to_npz(testing::mutated(host::from_npz({bytes, size}, "model"), random));
    size = mutant.size() <= most ? mutant.copy(bytes, most) : size;
  });
  return size;
}
