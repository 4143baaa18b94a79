#include "base/record.hpp"

#include <cctype>

namespace trefoil::record {

Object named(std::string_view names, std::initializer_list<Member> members) {
  Object object;
  std::size_t at = 0;
  for (const auto& [value, optional, spread] : members) {
    std::string key;
    for (; at < names.size() && names[at] != ','; ++at) {
      if (names[at] == '_') {
        key += static_cast<char>(std::toupper(names[++at]));
      } else if (names[at] != ' ') {
        key += names[at];
      }
    }
    ++at;
    if (value.is_null() && (optional || spread)) continue;
    spread ? object.merge(value.get<Object>()) : object.set(key, value);
  }
  return object;
}

}  // namespace trefoil::record
