#include "base/error.hpp"

#include <array>
#include <cmath>
#include <cstdio>
#include <utility>

namespace trefoil {

Error::Error(Fault fault, std::string field, const std::string& message)
    : std::runtime_error(message), fault_(fault), field_(std::move(field)) {}

const char* Error::code() const {
  constexpr std::array codes{"missing", "unknown", "type",    "range",
                             "shape",   "limit",   "version", "unavailable"};
  return codes.at(static_cast<std::size_t>(fault_));
}

std::string text(double number) {
  std::array<char, 32> buffer{};
  std::snprintf(buffer.data(), buffer.size(), "%.12g", number);
  std::string digits = buffer.data();
  if (number != std::floor(number) || std::abs(number) >= 1e12) return digits;
  for (auto end = std::ssize(digits) - 3; end > (number < 0 ? 1 : 0); end -= 3) {
    digits.insert(end, ",");
  }
  return digits;
}

}  // namespace trefoil
