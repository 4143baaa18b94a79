#include "base/parameters.hpp"

namespace trefoil {

bool is_set(const Value& value) { return !value.is_null() && value != automatic; }

Field Spec::field_in(const Field& params) const {
  Field field = params[key];
  if (field.given()) return field;
  const bool is_plain = plain.key != nullptr && is_set(params[plain.key].value());
  return {is_plain ? plain.initial : initial, field.path()};
}

}  // namespace trefoil

namespace trefoil::parameter {

void read(const Field& field, const Spec& /*spec*/, bool& member) { member = field.flag(); }

void read(const Field& field, const Spec& spec, double& member) {
  member = field.number(spec.range.min, spec.range.max);
}

void read(const Field& field, const Spec& spec, Index& member) {
  member = static_cast<Index>(field.whole_number(spec.range.min, spec.range.max));
}

void read(const Field& field, const Spec& spec, Vector& member) {
  if (field.given()) member = field.vector();
  for (const double entry : member)
    std::ignore = Field(entry, field.path()).number(spec.range.min, spec.range.max);
}

void read(const Field& field, const Spec& /*spec*/, Matrix& member) {
  if (field.given()) member = field.matrix();
}

Index read_choice(const Field& field, const Spec& spec) {
  std::vector<std::string_view> keys;
  keys.reserve(spec.choices.size());
  for (const auto& choice : spec.choices) keys.emplace_back(choice.key);
  return field.choice(keys);
}

Value describe(const Spec& spec, const char* kind, bool may_be_automatic) {
  List choices;
  for (const auto& [key, label] : spec.choices) {
    choices.emplace_back(Object{{"key", key}, {"label", label}});
  }
  Object when;
  for (const auto& [key, values] : spec.when) when.set(key, values);
  const bool has_slider = spec.slider.min != 0 || spec.slider.max != 0;
  const Object slider{{"min", has_slider ? spec.slider.min : spec.range.min},
                      {"max", has_slider ? spec.slider.max : spec.range.max},
                      {"logarithmic", spec.slider.logarithmic}};
  const Value plain = spec.plain.key == nullptr
                          ? Value()
                          : Object{{"key", spec.plain.key}, {"initial", spec.plain.initial}};
  return Object{{"key", spec.key},       {"kind", kind},          {"label", spec.label},
                {"symbol", spec.symbol}, {"help", spec.help},     {"initial", spec.initial},
                {"min", spec.range.min}, {"max", spec.range.max}, {"slider", slider},
                {"choices", choices},    {"when", when},          {"automatic", may_be_automatic},
                {"plain", plain}};
}

}  // namespace trefoil::parameter
