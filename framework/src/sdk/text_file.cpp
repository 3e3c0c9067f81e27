#include <iconv.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <array>
#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <gromlet/error.hpp>
#include <gromlet/text.hpp>
#include <memory>
#include <system_error>

namespace gromlet {
namespace {

/// Empty if `bytes` is not valid in that encoding.
std::optional<std::string> to_utf8(std::string& bytes, const char* encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    return std::nullopt;
  }
  std::string text(3 * bytes.size(), '\0');
  char* from = bytes.data();
  char* to = text.data();
  std::size_t from_left = bytes.size();
  std::size_t to_left = text.size();
  iconv(converter, &from, &from_left, &to, &to_left);
  iconv_close(converter);
  text.resize(text.size() - to_left);
  return from_left == 0 ? std::optional(std::move(text)) : std::nullopt;
}

bool is_plain_ascii(std::string_view bytes) {
  std::uint64_t seen = 0;
  for (std::uint64_t word = 0; bytes.size() >= sizeof word; bytes.remove_prefix(sizeof word)) {
    std::memcpy(&word, bytes.data(), sizeof word);
    seen |= word;
  }
  for (const char byte : bytes) {
    seen |= static_cast<unsigned char>(byte);
  }
  return (seen & 0x8080808080808080U) == 0;
}

const char* utf16_order(std::string_view bytes) {
  if (bytes.size() < 2) {
    return nullptr;
  }
  if (bytes.starts_with("\xFF\xFE") || (bytes[0] != 0 && bytes[1] == 0)) {
    return "UTF-16LE";
  }
  return bytes.starts_with("\xFE\xFF") || (bytes[0] == 0 && bytes[1] != 0) ? "UTF-16BE" : nullptr;
}

/// Faulting a large buffer in a page at a time takes longer than reading the file into it.
void prefer_huge_pages(void* buffer, std::size_t size) {
  constexpr std::size_t kHugePage = 2 << 20;
  if (std::align(kHugePage, kHugePage, buffer, size) != nullptr) {
    madvise(buffer, size / kHugePage * kHugePage, MADV_HUGEPAGE);
  }
}

}  // namespace

std::string read_bytes(const std::string& path) {
  const auto failure = [&] {
    return InputError({path}, "cannot be read: " + std::generic_category().message(errno));
  };
  const auto close = [](std::FILE* open) { static_cast<void>(std::fclose(open)); };
  const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), "rb"));
  if (!file) {
    throw failure();
  }
  std::string bytes;
  if (struct stat status{}; fstat(fileno(file.get()), &status) == 0 && S_ISREG(status.st_mode)) {
    bytes.reserve(status.st_size);
    prefer_huge_pages(bytes.data(), bytes.capacity());
  }
  std::array<char, 1 << 16> buffer{};
  while (const std::size_t count = std::fread(buffer.data(), 1, buffer.size(), file.get())) {
    bytes.append(buffer.data(), count);
  }
  if (std::ferror(file.get()) != 0) {
    throw failure();
  }
  return bytes;
}

std::string decode_text(std::string bytes) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  bytes.erase(0, bytes.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
  const char* wide = utf16_order(bytes);
  if (wide == nullptr && is_plain_ascii(bytes)) {
    return bytes;
  }
  // Every byte is valid Latin-1, so the last one always succeeds.
  for (const char* encoding : {wide != nullptr ? wide : "UTF-8", "WINDOWS-1252", "ISO-8859-1"}) {
    if (auto text = to_utf8(bytes, encoding)) {
      return text->starts_with(kByteOrderMark) ? text->substr(kByteOrderMark.size()) : *text;
    }
  }
  return bytes;
}

std::string read_text(const std::string& path) { return decode_text(read_bytes(path)); }

}  // namespace gromlet
