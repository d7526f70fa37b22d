#pragma once

#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <vector>

namespace programs {

// The sizes on the command line, or `usual` if there are none. Anything else ends the program with `usage`.
inline std::vector<int> sizes_given(int argc, char** argv, std::vector<int> usual, const char* usage) {
  bool good = argc == 1 || argc - 1 == std::ssize(usual);
  for (int i = 1; good && i < argc; ++i) {
    const std::string_view text = argv[i];
    const auto [end, error] = std::from_chars(text.begin(), text.end(), usual[i - 1]);
    good = error == std::errc() && end == text.end() && usual[i - 1] > 0;
  }
  if (good) return usual;
  std::fprintf(stderr, "usage: %s, in positive whole numbers\n", usage);
  std::exit(2);
}

}  // namespace programs
