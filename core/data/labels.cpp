#include "data/labels.hpp"

#include <map>

namespace trefoil {

Labels read_labels(const Input& input, Index rows) {
  const std::vector<std::string> names = input.strings();
  input.expect_size(std::ssize(names), rows, "labels, one for each row");

  std::map<std::string, Index> positions;
  for (const auto& name : names) positions.try_emplace(name, unlabelled);
  Labels labels;
  for (auto& [name, position] : positions) {
    if (name.empty()) continue;
    position = std::ssize(labels.classes);
    labels.classes.push_back(name);
  }
  labels.of_row.reserve(rows);
  for (const auto& name : names) labels.of_row.push_back(positions[name]);
  return labels;
}

}  // namespace trefoil
