// y = a * x + y, with a functor written as an expression.

#include <surge/copy.h>
#include <surge/device_vector.h>
#include <surge/functional.h>
#include <surge/sequence.h>
#include <surge/transform.h>

#include <iostream>
#include <iterator>

int main() {
  using namespace surge::placeholders;
  surge::device_vector<float> x(4);
  surge::sequence(x.begin(), x.end(), 1);
  surge::device_vector<float> y(4, 0.5F);
  surge::transform(x.begin(), x.end(), y.begin(), y.begin(), 2.0F * _1 + _2);

  surge::copy(y.begin(), y.end(), std::ostream_iterator<float>(std::cout, "\n"));
  return y == std::vector{2.5F, 4.5F, 6.5F, 8.5F} ? 0 : 1;
}
