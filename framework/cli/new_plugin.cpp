// Copies a template from share/gromlet/templates, with the new name in place of the template's.

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <gromlet/text.hpp>
#include <map>

#include "environment.hpp"
#include "host/plan/method_plan.hpp"
#include "host/plugins/loader.hpp"
#include "host/store/folder.hpp"

namespace gromlet::cli {
namespace {

namespace fs = std::filesystem;

void require_known_kind(const std::string& kind) {
  if (std::ranges::count(host::interface_names(), kind) == 0) {
    throw InputError("there is no kind of plugin named " + in_quotes(kind) +
                     suggestion(kind, host::interface_names()));
  }
}

/// It goes unquoted into C++, CMake, YAML and shell commands.
void require_plain_name(const std::string& name) {
  constexpr std::size_t kLongestName = 60;
  const auto is_letter = [](char each) {
    return (each >= 'a' && each <= 'z') || (each >= 'A' && each <= 'Z');
  };
  const auto is_allowed = [&](char each) {
    return is_letter(each) || (each >= '0' && each <= '9') || each == '-' || each == '_';
  };
  if (name.empty() || name.size() > kLongestName || !is_letter(name.front()) ||
      !std::ranges::all_of(name, is_allowed)) {
    throw InputError(fmt::format(
        "{} cannot name a plugin; start with a letter, and use up to {} letters, digits, '-' and "
        "'_', as in 'soft-root'. The folder is made in the working folder.",
        in_quotes(name), kLongestName));
  }
  if (name == "none" || !Value::scalar(name).is_text()) {
    throw InputError(in_quotes(name) +
                     " has a meaning of its own in a pipeline; choose another name");
  }
}

void require_free_name(const host::Registry& registry, const std::string& kind,
                       const std::string& name) {
  // A pipeline names a method without saying of which kind it is.
  const auto is_method = [&](const std::string& interface) {
    return std::ranges::count(host::method_interfaces(registry), interface) > 0;
  };
  for (const host::Registered& other : registry.components()) {
    if (other.name == name &&
        (other.interface == kind || (is_method(other.interface) && is_method(kind)))) {
      throw InputError(fmt::format("the name {} is taken by the {} in {}; choose another",
                                   in_quotes(name), host::spoken(other.interface), other.library));
    }
  }
}

/// In one pass, so that nothing which was put in is replaced in turn.
std::string substituted(std::string_view text, const std::map<std::string, std::string>& words) {
  std::string result;
  while (!text.empty()) {
    const auto found =
        std::ranges::find_if(words, [&](const auto& word) { return text.starts_with(word.first); });
    result += found != words.end() ? std::string_view(found->second) : text.substr(0, 1);
    text.remove_prefix(found != words.end() ? found->first.size() : 1);
  }
  return result;
}

/// The files of the new folder, by name.
std::map<std::string, std::string> plugin_files(const std::string& kind, const std::string& name,
                                                const std::string& stem) {
  const fs::path prefix =
      fs::weakly_canonical(fs::path(host::installed_plugin_folder()) / "../../..");
  const fs::path templates = prefix / "share/gromlet/templates";
  if (!fs::exists(templates / kind) || !fs::exists(prefix / "lib/cmake/gromlet")) {
    throw std::runtime_error(fmt::format(
        "{} has no templates or no CMake package; install Gromlet with its 'development' component",
        prefix.string()));
  }
  const std::map<std::string, std::string> words = {
      {"my-plugin", name},
      {"my_plugin", stem},
      {"@SAMPLE@", kind == "source" ? " --set path=graphs." + name : ""},
      {"@PREFIX@", substituted(prefix.string(), {{"\\", "\\\\"}, {"\"", "\\\""}, {"$", "\\$"}})}};
  std::map<std::string, std::string> files = {{".gitignore", "/build/\n/runs/\n"}};
  for (const fs::path& folder : {templates / "common", templates / kind}) {
    for (const fs::directory_entry& file : fs::directory_iterator(folder)) {
      files[substituted(file.path().filename().string(), words)] =
          substituted(read_bytes(file.path().string()), words);
    }
  }
  return files;
}

/// As the user typed it, unless that would not work from another folder.
std::string program_command(const std::string& typed) {
  if (typed.find('/') == std::string::npos) {
    return typed;
  }
  const std::string path = fs::absolute(typed).lexically_normal().string();
  const bool is_plain = std::ranges::all_of(path, [](unsigned char each) {
    return std::isalnum(each) != 0 || std::string_view("/._-").find(each) != std::string_view::npos;
  });
  return is_plain ? path : "'" + substituted(path, {{"'", "'\\''"}}) + "'";
}

}  // namespace

void new_plugin(const Arguments& arguments) {
  const std::string& kind = arguments.kind;
  const std::string& name = arguments.component;
  require_known_kind(kind);
  require_plain_name(name);
  if (!host::is_vacant(name)) {
    throw InputError(fs::absolute(name).string() +
                     " exists already; move it, or choose another name");
  }
  require_free_name(make_registry(arguments), kind, name);

  const std::string stem = substituted(name, {{"-", "_"}});
  host::Folder folder(name);
  for (const auto& [file, text] : plugin_files(kind, name, stem)) {
    folder.write_text(file, text);
  }
  fmt::print(
      "{0}/{1}.cpp is a working {2}. To build, test and use it:\n\n"
      "  cd {0}\n"
      "  cmake -B build && cmake --build build\n"
      "  ctest --test-dir build --output-on-failure\n"
      "  {3} run pipeline.yaml\n",
      name, stem, host::spoken(kind), program_command(arguments.program));
}

}  // namespace gromlet::cli
