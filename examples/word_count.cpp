// Counts the words of a text by looking at each pair of neighbouring characters.

#include <surge/device_vector.h>
#include <surge/inner_product.h>

#include <iostream>
#include <string>

struct starts_word {
  SURGE_HOST_DEVICE static bool is_space(char c) { return c == ' ' || c == '\n'; }
  SURGE_HOST_DEVICE int operator()(char before, char c) const { return is_space(before) && !is_space(c); }
};

int main() {
  const std::string text = " the quick brown fox\njumps  over the lazy dog";
  const surge::device_vector<char> characters(text.begin(), text.end());
  const int words = surge::inner_product(characters.begin(), characters.end() - 1, characters.begin() + 1, 0,
                                         surge::plus<int>(), starts_word());
  std::cout << words << " words\n";
  return words == 9 ? 0 : 1;
}
