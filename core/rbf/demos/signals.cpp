// Synthetic things that unfold in time or space.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/limits.hpp"
#include "rbf/demos/control.hpp"
#include "rbf/demos/generators.hpp"

namespace trefoil::rbf {
namespace {

constexpr double turn = 2 * std::numbers::pi;
using Names = std::vector<std::string>;

/// dx/dt = 0.2 x(t - 17) / (1 + x(t - 17)^10) - 0.1 x, by Heun's method in tenths of a time unit.
Object mackey_glass(const Sampling& options, Random& random) {
  constexpr Index substeps = 10;
  constexpr Index delay = 17 * substeps;
  constexpr Index settling = 300;
  const auto slope = [](double x, double old) {
    const double fifth = old * old * old * old * old;
    return 0.2 * old / (1 + fifth * fifth) - 0.1 * x;
  };
  std::vector<double> past(delay + 1, 1.2);  // A ring: x(k) lies at k modulo its size.
  Vector series(options.count);
  double x = 1.2;
  for (Index k = 0; k < (settling + options.count) * substeps; ++k) {
    const double first = slope(x, past[(k + 1) % (delay + 1)]);
    x += (first + slope(x + first / substeps, past[(k + 2) % (delay + 1)])) / (2 * substeps);
    past[(k + 1) % (delay + 1)] = x;
    if (k % substeps == 0 && k >= settling * substeps)
      series(k / substeps - settling) = x + options.noise * random.normal();
  }
  return {{"series", series}, {"lags", std::vector{0, 6, 12, 18}}, {"horizon", 85}};
}

/// Hourly demand with a morning and an evening peak, lower at weekends, and a drifting weather
/// term.
Object power_load(const Sampling& options, Random& random) {
  Vector load(options.count);
  double weather = 0;
  for (Index k = 0; k < options.count; ++k) {
    const auto hour = static_cast<double>(k % 24);
    const auto peak = [&](double at, double width) {
      return std::exp(-(hour - at) * (hour - at) / (2 * width * width));
    };
    const bool weekend = k / 24 % 7 >= 5;
    const double day = (weekend ? 0.25 * peak(11, 2.5) : 0.6 * peak(8, 1.6) + 0.45 * peak(13, 3)) +
                       0.7 * peak(19, 2);
    weather = 0.98 * weather + 0.02 * random.normal();
    load(k) = 500 + 400 * (day * (1 + weather) + options.noise * random.normal());
  }
  return {{"series", load},
          {"lags", std::vector{0, 1, 2, 4, 8, 12, 18, 21}},
          {"horizon", 3},
          {"names", Names{"load (MW)"}}};
}

/// The plant under random controls, recorded backward: which u took it from y to the next y?
Object plant_log(const Sampling& options, Random& random) {
  Matrix inputs(options.count, 2);
  Matrix controls(options.count, 1);
  double y = 0;
  for (Index k = 0; k < options.count; ++k) {
    // Larger controls are drawn more often, so that the plant visits its whole range.
    const double even = random.uniform(-1, 1);
    controls(k, 0) = even * (1.5 - 0.5 * even * even);
    inputs(k, 0) = y;
    inputs(k, 1) = y = plant(y, controls(k, 0)) + options.noise * random.normal();
  }
  return {{"inputs", inputs},
          {"targets", controls},
          {"names", Names{"output now", "output next"}},
          {"targetNames", Names{"control"}}};
}

/// Chords at 8,000 samples a second, through an echo and an overdriven amplifier. The inputs are
/// the last three samples that come out, and the target is what went in. The second half is held
/// out.
Object audio(const Sampling& options, Random& random) {
  constexpr std::array notes{262.0, 330.0, 392.0, 523.0, 440.0, 349.0, 294.0, 392.0};
  constexpr Index note_length = 3000;
  Matrix inputs(options.count, 3);
  Matrix clean(options.count, 1);
  std::array<double, 3> heard{};
  for (Index k = 0; k < options.count; ++k) {
    const double time = static_cast<double>(k % note_length) / 8000;
    const double phase = turn * notes.at(k / note_length % notes.size()) * time;
    const double loudness = std::min({1.0, time * 200, (0.375 - time) * 50}) * std::exp(-2 * time);
    clean(k, 0) = loudness * (0.55 * std::sin(phase) + 0.4 * std::sin(1.26 * phase));
    const double echo = k > 0 ? clean(k - 1, 0) : 0;
    const double driven = 5 * (clean(k, 0) + 0.3 * echo);
    heard = {driven / (1 + std::abs(driven)) + options.noise * random.normal(), heard[0], heard[1]};
    std::ranges::copy(heard, inputs.row(k).data());
  }
  Vector held_out = Vector::Zero(options.count);
  held_out.tail(options.count / 2).setOnes();
  return {{"inputs", inputs},
          {"targets", clean},
          {"heldOut", held_out},
          {"names", Names{"heard (t)", "heard (t − 1)", "heard (t − 2)"}},
          {"targetNames", Names{"clean"}}};
}

struct Holes {
  Index side;
  double missing;
};

/// The places of a square picture's pixels, with a share of them held out. The recipe brings the
/// pixels' colors as `targets`.
Object pixel_grid(const Holes& options, Random& random) {
  const Index count = options.side * options.side;
  Matrix places(count, 2);
  for (Index i = 0; i < count; ++i) {
    const Index row = i / options.side;
    places.row(i) << static_cast<double>(i % options.side), static_cast<double>(row);
  }
  Vector held_out = Vector::Zero(count);
  for (const Index i :
       random.sample(count, static_cast<Index>(options.missing * static_cast<double>(count))))
    held_out(i) = 1;
  return {{"inputs", places}, {"heldOut", held_out}, {"names", Names{"column", "row"}}};
}

struct Clip {
  Index every;
};

/// 49 frames of 24 x 24 pixels, in which two soft balls circle each other. The input is the time,
/// and each pixel is an output. Only one frame in `every` is kept for training.
Object clip(const Clip& options, Random& /*random*/) {
  constexpr Index frames = 49;
  constexpr Index side = 24;
  Matrix times(frames, 1);
  Matrix pixels(frames, side * side);
  Vector held_out(frames);
  for (Index f = 0; f < frames; ++f) {
    times(f, 0) = static_cast<double>(f);
    held_out(f) = f % options.every != 0 ? 1 : 0;
    const double angle = turn * times(f, 0) / (frames - 1);
    for (Index p = 0; p < side * side; ++p) {
      const Index row = p / side;
      const auto ball = [&](double orbit, double radius) {
        const double dx = static_cast<double>(p % side) - 11.5 - orbit * std::cos(angle);
        const double dy = static_cast<double>(row) - 11.5 - orbit * std::sin(angle);
        return std::exp(-(dx * dx + dy * dy) / (2 * radius * radius));
      };
      pixels(f, p) = ball(7, 2.6) + 0.6 * ball(-4, 1.8);
    }
  }
  return {{"inputs", times}, {"targets", pixels}, {"heldOut", held_out}, {"names", Names{"frame"}}};
}

}  // namespace

std::vector<Generator> signal_generators() {
  const Parameters<Holes> holes{
      {&Holes::side,
       {.key = "side",
        .label = "Pixels a side",
        .initial = 64,
        .range = {1, 1000},
        .slider = {64, 64},  // It goes with the picture, so there is nothing to slide.
        .help = "The picture's width and height."}},
      {&Holes::missing,
       {.key = "missing",
        .label = "Missing share",
        .initial = 0.6,
        .range = {0, 0.99},
        .slider = {0.52, 0.98},
        .help = "The share of the pixels that is held out."}}};
  const Parameters<Clip> frames{{&Clip::every,
                                 {.key = "every",
                                  .label = "Keep one frame in",
                                  .initial = 4,
                                  .range = {1, 48},
                                  .slider = {2, 12},
                                  .help = "The other frames are held out."}}};
  return {generator("mackeyGlass", sampling(2000, 0), mackey_glass),
          generator("powerLoad", sampling(1344, 0.02), power_load),
          generator("plant", sampling(1000, 0.005), plant_log),
          generator("audio", sampling(24000, 0.001), audio),
          generator("pixelGrid", holes, pixel_grid),
          generator("clip", frames, clip)};
}

}  // namespace trefoil::rbf
