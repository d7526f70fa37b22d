// Loads the libraries that it is given, so that the first one's symbols hide the others', and sorts with
// each.
#include <dlfcn.h>

#include <algorithm>
#include <iostream>
#include <memory>
#include <random>

#include <surge/host_vector.h>

#include "sorter.h"

int main(int argc, char** argv) {
  std::vector<decltype(&sort_and_replace)> sorters;
  for (int i = 1; i < argc; ++i) {
    void* const library = dlopen(argv[i], RTLD_NOW | RTLD_GLOBAL);
    if (library == nullptr) {
      std::cerr << dlerror() << '\n';
      return 1;
    }
    sorters.push_back(reinterpret_cast<decltype(&sort_and_replace)>(dlsym(library, "sort_and_replace")));
  }
  std::vector<int> keys(SURGE_BACKEND_CPU ? 1000 : 700000);
  auto on_device = std::make_unique<surge::device_vector<int>>();
  std::mt19937 engine;
  for (int round = 0; round < 3; ++round) {
    for (const auto sorter : sorters) {
      for (int& key : keys) key = static_cast<int>(engine());
      *on_device = keys;
      on_device.reset(sorter(on_device.release()));
      std::sort(keys.begin(), keys.end());
      if (!std::ranges::equal(keys, surge::host_vector<int>(*on_device))) {
        std::cerr << "a sort is wrong\n";
        return 1;
      }
    }
  }
  std::cout << sorters.size() << " libraries sorted\n";
  return sorters.empty() ? 1 : 0;
}
