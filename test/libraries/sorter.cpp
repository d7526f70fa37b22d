#include "sorter.h"

#include <memory>

#include <surge/sort.h>

surge::device_vector<int>* sort_and_replace(surge::device_vector<int>* keys) {
  auto sorted =
      std::make_unique<surge::device_vector<int>>(*std::unique_ptr<surge::device_vector<int>>(keys));
  surge::sort(sorted->begin(), sorted->end());
  return sorted.release();
}
