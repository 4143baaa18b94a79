// The one place that names every network.
#include "hopfield/process.hpp"
#include "hopfield/salesman.hpp"
#include "run/timeline.hpp"
#include "som/map.hpp"

namespace trefoil {
namespace {

struct Network {
  const char* name;
  List (*describe)();
  std::vector<Generator> (*generators)();
  std::unique_ptr<Run> (*start)(const Recipe&);
};

template <Process P>
Network network(const char* name) {
  return {name, P::describe, P::generators, [](const Recipe& recipe) -> std::unique_ptr<Run> {
            return std::make_unique<Timeline<P>>(recipe);
          }};
}

std::vector<Network> catalog() {
  return {network<som::Map>("som"), network<hopfield::Process>("hopfield"),
          network<hopfield::Salesman>("hopfield-tsp")};
}

}  // namespace

std::unique_ptr<Run> open(const Value& recipe) {
  const Field root(recipe, "");
  check_format(root);
  const std::vector<Network> networks = catalog();
  std::vector<std::string_view> names;
  names.reserve(networks.size());
  for (const Network& network : networks) names.emplace_back(network.name);
  const Network& chosen = networks[root["network"].choice(names)];
  return chosen.start(read_recipe(root, chosen.generators()));
}

Object describe_engine() {
  Object networks;
  for (const Network& network : catalog()) {
    Object generators;
    for (const Generator& generator : network.generators()) {
      generators.set(generator.name, generator.options);
    }
    networks.set(network.name, Object{{"params", network.describe()}, {"generators", generators}});
  }
  const Object sizes{{"fileBytes", limits::file_bytes},
                     {"rows", limits::rows},
                     {"columns", limits::columns},
                     {"cells", limits::cells},
                     {"nesting", limits::nesting},
                     {"edits", limits::edits},
                     {"keys", limits::keys},
                     {"runBytes", limits::run_bytes}};
  return {{"version", format_version}, {"limits", sizes}, {"networks", networks}};
}

}  // namespace trefoil
