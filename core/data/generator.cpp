#include "data/generator.hpp"

#include "base/limits.hpp"

namespace trefoil {

Parameters<Sampling> sampling(Index count, double noise) {
  return {{&Sampling::count,
           {.key = "count",
            .label = "Points",
            .initial = count,
            .range = {1, limits::rows},
            .slider = {10, 5000, true},
            .help = "How many synthetic points to draw."}},
          {&Sampling::noise,
           {.key = "noise",
            .label = "Noise",
            .initial = noise,
            .range = {0, 10},
            .slider = {0, 0.5},
            .help = "The standard deviation of the Gaussian noise that is added."}}};
}

}  // namespace trefoil
