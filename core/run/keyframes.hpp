#pragma once

#include <algorithm>
#include <vector>

#include "base/types.hpp"

namespace trefoil {

/// Saved moments to rewind to. They are spaced by work rather than by steps, so that every seek
/// costs about the same. When they fill their memory, every other one goes and the spacing doubles.
template <class Moment>
class Keyframes {
 public:
  Keyframes(Moment first, double memory) : memory_(memory) {
    frames_.push_back({std::move(first), 0});
  }

  /// The latest keyframe at or before `step`.
  [[nodiscard]] const Moment& before(Step step) const {
    const auto step_of = [](const Frame& frame) { return frame.moment.step; };
    return std::prev(std::ranges::upper_bound(frames_, step, {}, step_of))->moment;
  }

  /// Shows it a newly reached moment, which it may keep. Copying must stay cheap beside the work.
  void offer(const Moment& moment, double bytes) {
    if (moment.work - frames_.back().moment.work < std::max(spacing_, 64 * bytes)) return;
    frames_.push_back({moment, bytes});
    used_ += bytes;
    while (used_ > memory_ && frames_.size() > 2) thin();
  }

  [[nodiscard]] double bytes() const { return used_; }

 private:
  struct Frame {
    Moment moment;
    double bytes;
  };

  void thin() {
    spacing_ = 2 * frames_.back().moment.work / static_cast<double>(frames_.size() - 1);
    std::vector<Frame> kept;
    used_ = 0;
    for (std::size_t i = 0; i < frames_.size(); i += 2) {
      used_ += frames_[i].bytes;
      kept.push_back(std::move(frames_[i]));
    }
    frames_ = std::move(kept);
  }

  std::vector<Frame> frames_;
  double memory_;
  double used_ = 0;
  double spacing_ = 200'000;
};

}  // namespace trefoil
