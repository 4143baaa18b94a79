#pragma once

#include <algorithm>
#include <array>
#include <tuple>

#include "base/value.hpp"

/// Makes a struct a record, by listing its members. A record leaves the core as an Object with
/// camelCase keys, and its TypeScript type is generated. A list that misses one does not compile.
#define TREFOIL_RECORD(Type, ...)                           \
  static constexpr const char* record_name = #Type;         \
  static constexpr const char* member_names = #__VA_ARGS__; \
  auto tie_members() {                                      \
    {                                                       \
      [[maybe_unused]] auto& [__VA_ARGS__] = *this;         \
    }                                                       \
    return std::tie(__VA_ARGS__);                           \
  }

/// Frames, models and views are records. A member is a number, a flag, a string, a vector, a
/// matrix, another record, a std::vector or std::variant of these, or one of the types below. An
/// empty std::optional is left out.
namespace trefoil {

/// Null when it is empty.
template <class T>
struct Nullable : std::optional<T> {
  using std::optional<T>::optional;
  Nullable(std::optional<T> maybe) : std::optional<T>(std::move(maybe)) {}
};

/// A string as a template argument.
template <std::size_t size>
struct Word {
  constexpr Word(const char (&literal)[size]) { std::copy_n(literal, size, text.data()); }
  std::array<char, size> text{};
};

/// One of these words: the first, the one named, or the one at an enum's position.
template <Word... words>
struct OneOf {
  static constexpr std::array all{words.text.data()...};
  OneOf() = default;
  template <class Position>
    requires std::is_enum_v<Position> || std::is_integral_v<Position>
  OneOf(Position position) : word(all.at(static_cast<std::size_t>(position))) {}
  OneOf(std::string_view chosen) : OneOf(std::ranges::find(all, chosen) - all.begin()) {}
  const char* word = all[0];
};

template <Word how, class T>
struct Marked {
  static constexpr std::string_view mark = how.text.data();
  Marked() = default;
  template <std::convertible_to<T> U>
  Marked(U given) : value(std::move(given)) {}
  T value{};
};

/// Numbers of which some may be blank. In a model, a blank is null.
template <class T>
using WithBlanks = Marked<"withBlanks", T>;

/// A record, or an optional one, whose members count as those of the record that holds it.
template <class T>
using Spread = Marked<"spread", T>;

/// The run's value of the parameter `key`, or with no key all of them.
template <Word key = "">
struct Setting {
  static constexpr const char* setting_key = key.text.data();
  Value value;
};

namespace record {

template <class T, template <class...> class Template>
constexpr bool is = false;
template <template <class...> class Template, class... Parts>
constexpr bool is<Template<Parts...>, Template> = true;

template <class T>
constexpr bool is_spread = false;
template <class T>
constexpr bool is_spread<Spread<T>> = true;

template <class T>
concept Record = requires { T::record_name; };
template <class T>
concept ListOfRecords = is<T, std::vector> && Record<typename T::value_type>;

struct Member {
  Value value;
  bool optional = false;
  bool spread = false;
};

/// Pairs the members with their names, which are separated by commas.
Object named(std::string_view names, std::initializer_list<Member> members);

}  // namespace record

template <class T>
Value to_value(T part) {  // NOLINT(performance-unnecessary-value-param): most kinds move it
  using namespace record;
  if constexpr (Record<T>) {
    const auto member = []<class M>(M& m) -> Member {
      return {to_value(std::move(m)), is<M, std::optional>, is_spread<M>};
    };
    return std::apply([&](auto&... all) { return named(T::member_names, {member(all)...}); },
                      part.tie_members());
  } else if constexpr (is<T, std::variant>) {
    return std::visit([](auto& chosen) { return to_value(std::move(chosen)); }, part);
  } else if constexpr (is<T, std::optional> || is<T, Nullable>) {
    return part ? to_value(std::move(*part)) : Value();
  } else if constexpr (ListOfRecords<T>) {
    List items;
    for (auto& item : part) items.push_back(to_value(std::move(item)));
    return items;
  } else if constexpr (requires { part.word; }) {
    return part.word;
  } else if constexpr (requires { T::mark; } || requires { T::setting_key; }) {
    return to_value(std::move(part.value));
  } else {
    return {std::move(part)};
  }
}

/// What `to_value` makes of a T. scripts/network-types.ts turns this into TypeScript.
template <class T>
Value type_of() {
  using namespace record;
  const auto of = [](std::string_view kind, Value inner) {
    return Object().set(kind, std::move(inner));
  };
  if constexpr (Record<T>) {
    const Object members = []<class... M>(std::tuple<M&...>* /*types*/) {
      return named(T::member_names, {Member{type_of<M>()}...});
    }(static_cast<decltype(std::declval<T>().tie_members())*>(nullptr));
    return of("record", T::record_name).set("members", members);
  } else if constexpr (is<T, std::variant>) {
    return of("union", []<class... M>(std::variant<M...>* /*types*/) {
      return List{type_of<M>()...};
    }(static_cast<T*>(nullptr)));
  } else if constexpr (is<T, std::optional> || is<T, Nullable>) {
    return of(is<T, Nullable> ? "nullable" : "optional", type_of<typename T::value_type>());
  } else if constexpr (ListOfRecords<T> || std::same_as<T, std::vector<std::string>>) {
    return of("list", type_of<typename T::value_type>());
  } else if constexpr (requires { T::all; }) {
    return of("oneOf", List(T::all.begin(), T::all.end()));
  } else if constexpr (requires { T::mark; }) {
    return of(T::mark, type_of<decltype(T::value)>());
  } else if constexpr (requires { T::setting_key; }) {
    return of("setting", T::setting_key);
  } else if constexpr (std::same_as<T, Matrix> || std::same_as<T, FloatMatrix>) {
    return "matrix";
  } else if constexpr (std::same_as<T, Vector> || is<T, std::vector>) {
    return "vector";
  } else {
    static_assert(std::is_arithmetic_v<T> || std::same_as<T, std::string>, "See record.hpp.");
    return std::same_as<T, bool> ? "flag" : Number<T> ? "number" : "text";
  }
}

}  // namespace trefoil
