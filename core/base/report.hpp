#pragma once

#include <functional>

#include "base/process.hpp"
#include "base/record.hpp"

namespace trefoil {

/// A run at one step.
template <class P>
struct AtStep {
  using Process = P;
  const P& process;
  const typename P::State& state;
};

/// Something that is computed only on request, because it costs too much for every frame. Its
/// function takes the report, and the request `{name, ...arguments}` if it has arguments.
template <class Report>
struct View {
  template <class T, class... Request>
  View(const char* key, T (*body)(const Report&, const Request&...), const char* text)
      : name(key),
        help(text),
        type(type_of<T>),
        compute([body](const Report& at, const Input& request) {
          return to_value(body(at, static_cast<const Request&>(request)...));
        }) {}

  const char* name;
  const char* help;
  Value (*type)();
  std::function<Value(const Report&, const Input&)> compute;
};

/// All that a process tells of itself at one step. Reading it changes nothing.
template <class R>
concept Report =
    Process<typename R::Process> && std::derived_from<R, AtStep<typename R::Process>> &&
    requires(const R report, Budget& budget) {
      /// What to draw and explain, and what to export. One that can answer new rows has `predict`.
      { report.frame() } -> record::Record;
      { report.model() } -> record::Record;
      { R::views() } -> std::same_as<std::vector<View<R>>>;
      /// The curves to plot over time: their names, and their values now (blank where undefined).
      { report.trace_names() } -> std::same_as<std::vector<std::string>>;
      { report.measure(budget) } -> std::same_as<std::vector<double>>;
    };

}  // namespace trefoil
