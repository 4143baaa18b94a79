// A Hopfield network stores one pattern, and recalls it from a copy with two wrong bits.
#include <iostream>
#include <trefoil.hpp>

int main() {
  using trefoil::Matrix, trefoil::Object, trefoil::Vector;
  const auto run = trefoil::open(Object{
      {"version", 1},
      {"network", "hopfield"},
      {"data", Object{{"patterns", Matrix{{1, 1, 1, -1}}}, {"probe", Vector{{-1, -1, 1, -1}}}}},
      {"params", Object{{"update", "sequential"}, {"normalize", false}}},
  });
  run->finish();

  const Object model = run->model();
  std::cout << "state " << model["state"].get<Vector>().transpose() << '\n'
            << "energy " << model["energy"].get<double>() << '\n';
}
