#include "gzip.hpp"

#include <zlib.h>

#include <algorithm>
#include <array>
#include <functional>
#include <gromlet/error.hpp>
#include <memory>

#include "io/zip.hpp"

namespace gromlet::formats {
namespace {

/// Hands over the pieces until `take` returns false. False if the stream is damaged or cut short.
bool inflate_pieces(std::string_view packed, const std::function<bool(std::string_view)>& take) {
  z_stream stream{};
  if (inflateInit2(&stream, MAX_WBITS + 16) != Z_OK) {
    throw std::bad_alloc();
  }
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> closer(&stream, inflateEnd);
  std::array<char, 1 << 16> buffer{};
  while (true) {
    const std::size_t offered = std::min<std::size_t>(packed.size(), 1 << 30);
    stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(packed.data()));
    stream.avail_in = offered;
    stream.next_out = reinterpret_cast<Bytef*>(buffer.data());
    stream.avail_out = buffer.size();
    const int status = inflate(&stream, Z_NO_FLUSH);
    packed.remove_prefix(offered - stream.avail_in);
    if (status != Z_OK && status != Z_STREAM_END) {
      return false;
    }
    if (!take({buffer.data(), buffer.size() - stream.avail_out}) ||
        (status == Z_STREAM_END && packed.find_first_not_of('\0') == std::string_view::npos)) {
      return true;
    }
    if (status == Z_STREAM_END) {
      inflateReset(&stream);  // Files that were joined with cat hold several streams.
    }
  }
}

}  // namespace

bool is_gzip(std::string_view bytes) { return bytes.starts_with("\x1F\x8B"); }

// gzip does not declare its size. So a large file is measured before any more memory goes to it.
std::string gunzip(std::string_view packed, const std::string& path) {
  constexpr std::size_t kKeptUnmeasured = 1 << 28;
  std::string text;
  std::size_t size = 0;
  const bool is_whole = inflate_pieces(packed, [&](std::string_view piece) {
    require_unpackable_size(size += piece.size(), path);
    text += size <= kKeptUnmeasured ? piece : "";
    return true;
  });
  if (!is_whole) {
    throw InputError({path}, "the gzip file is cut short or damaged; fetch or pack it again");
  }
  if (size > text.size()) {
    text.clear();
    text.reserve(size);
    inflate_pieces(packed, [&](std::string_view piece) { return !text.append(piece).empty(); });
  }
  return text;
}

std::string gunzip_start(std::string_view packed, std::size_t wanted) {
  std::string text;
  inflate_pieces(packed,
                 [&](std::string_view piece) { return text.append(piece).size() < wanted; });
  return text;
}

}  // namespace gromlet::formats
