#include "base/record.hpp"

#include <catch2/catch_test_macros.hpp>

namespace trefoil::test {
namespace {

struct Inner {
  Index two_words;
  TREFOIL_RECORD(Inner, two_words)
};

struct Outer {
  OneOf<"a", "b"> kind;
  std::optional<double> absent;
  Nullable<double> null;
  Spread<Inner> spread;
  Spread<std::optional<Inner>> not_spread;
  std::vector<Inner> list;
  TREFOIL_RECORD(Outer, kind, absent, null, spread, not_spread, list)
};

}  // namespace

TEST_CASE("A record becomes an object with camelCase keys") {
  CHECK(to_value(Outer{{"b"}, {}, {}, Inner{1}, {}, {{2}}}) ==
        Object{
            {"kind", "b"}, {"null", {}}, {"twoWords", 1}, {"list", List{Object{{"twoWords", 2}}}}});
}

TEST_CASE("A record's type lists every member") {
  const Value members = type_of<Outer>()["members"];
  CHECK(members["kind"] == Object{{"oneOf", List{"a", "b"}}});
  CHECK(members["absent"] == Object{{"optional", "number"}});
  CHECK(members["spread"]["spread"]["members"] == Object{{"twoWords", "number"}});
}

}  // namespace trefoil::test
