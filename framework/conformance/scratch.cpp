#include "scratch.hpp"

#include <cstdlib>
#include <filesystem>
#include <gromlet/text.hpp>

#include "checks.hpp"
#include "host/store/folder.hpp"
#include "host/store/model_file.hpp"

namespace gromlet::conformance {

Scratch::Scratch() : path_(std::filesystem::temp_directory_path() / "gromlet-verify-XXXXXX") {
  if (mkdtemp(path_.data()) == nullptr) {
    throw std::system_error(errno, std::generic_category(), "cannot make " + path_);
  }
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string Scratch::write(const std::string& name, std::string_view bytes) const {
  host::Folder(path_).write_text(name, bytes);
  return path_ + "/" + name;
}

Archive Scratch::read(std::span<const std::string> names) const {
  Archive files;
  for (const std::string& name : names) {
    const std::string file = path_ + "/" + name;
    expect(std::filesystem::exists(file), "commit() on each file that is opened",
           "none on " + in_quotes(name));
    files.put_value(name, read_bytes(file));
  }
  return files;
}

Archive through_model_file(const Archive& archive) {
  const Scratch scratch;
  const host::ModelFile contents{Value::map(), Value::list(), 0, archive, {}};
  return host::read_model_file(scratch.write("model.npz", host::to_npz(contents))).model;
}

}  // namespace gromlet::conformance
