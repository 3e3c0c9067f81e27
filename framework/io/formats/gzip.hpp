#pragma once

#include <string>
#include <string_view>

namespace gromlet::formats {

bool is_gzip(std::string_view bytes);
/// Throws InputError if the stream is damaged, or unpacks to more than the limit.
std::string gunzip(std::string_view packed, const std::string& path);
/// About `wanted` bytes, or as many as come before the stream ends or breaks.
std::string gunzip_start(std::string_view packed, std::size_t wanted);

}  // namespace gromlet::formats
