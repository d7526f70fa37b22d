// The largest fall of a price from an earlier peak.

#include <surge/device_vector.h>
#include <surge/extrema.h>
#include <surge/scan.h>
#include <surge/transform.h>

#include <iostream>

int main() {
  const surge::device_vector<double> prices = {100, 120, 90, 130, 125, 80, 140};
  surge::device_vector<double> falls(prices.size());
  surge::inclusive_scan(prices.begin(), prices.end(), falls.begin(), surge::maximum<double>());
  surge::transform(falls.begin(), falls.end(), prices.begin(), falls.begin(), surge::minus<double>());

  const auto worst = surge::max_element(falls.begin(), falls.end());
  std::cout << "down " << *worst << " on day " << worst - falls.begin() << '\n';
  return *worst == 50 && worst - falls.begin() == 5 ? 0 : 1;
}
