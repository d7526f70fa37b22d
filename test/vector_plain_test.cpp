// Built by the plain C++ compiler on every backend.
#include "support.h"

namespace {

using namespace support;

TEST(PlainFile, MakesResizesAndCopiesVectorsOfNumbers) {
  surge::device_vector<short> v(37, 5);
  v.resize(40);
  v.push_back(1);
  const surge::device_vector<short> again = v;
  std::vector<short> expected(37, 5);
  expected.insert(expected.end(), {0, 0, 0, 1});
  EXPECT_TRUE(holds(again, expected));
}

}  // namespace
