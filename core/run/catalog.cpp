// The one place that names every network.
#include "hopfield/process.hpp"
#include "hopfield/salesman.hpp"
#include "rbf/perceptron.hpp"
#include "rbf/rbf.hpp"
#include "run/timeline.hpp"
#include "som/map.hpp"

// A build may keep only the network of this name. See wasm/CMakeLists.txt.
#ifndef TREFOIL_ONLY
#define TREFOIL_ONLY ""
#endif

namespace trefoil {
namespace {

struct Network {
  const char* name;
  List (*describe)();
  std::vector<Generator> (*generators)();
  std::unique_ptr<Run> (*start)(const Recipe&);
};

template <Process P>
std::unique_ptr<Run> start_timeline(const Recipe& recipe) {
  return std::make_unique<Timeline<P>>(recipe);
}

/// Decided while compiling, so that the code of a network that is left out is never linked.
template <Process P>
consteval Network network(const char* name) {
  constexpr std::string_view only = TREFOIL_ONLY;
  if (!only.empty() && only != name) return {};
  return {name, P::describe, P::generators, start_timeline<P>};
}

std::vector<Network> catalog() {
  std::vector<Network> networks{network<rbf::Rbf>("rbf"), network<rbf::Perceptron>("rbf-mlp"),
                                network<som::Map>("som"), network<hopfield::Process>("hopfield"),
                                network<hopfield::Salesman>("hopfield-tsp")};
  std::erase_if(networks, [](const Network& network) { return network.name == nullptr; });
  return networks;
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
