// Every launch setting at once: three blocks a launch, one wave of 64 a block, debug sync and tuned sizes.
#define SURGE_GRID_LIMIT 3
#define SURGE_BLOCK_SIZE 64
#define SURGE_MIN_WAVES_PER_EU 2
#define SURGE_DEBUG_SYNC 1
#define SURGE_TUNING "scan.bytes_=1 scan.bytes=12000 scan.bytes=2 reduce.packets=2"

#include <surge/launch.h>
#include <surge/philox.h>

#include "five_algorithms.h"
#include "sort_support.h"

namespace {

using namespace support;

static_assert(surge::default_block_size == 64);
static_assert(surge::backend::tune_scan(4).shape.waves_per_eu == 2);
static_assert(surge::backend::tune_scan(4).capacity == 45 * 64 &&
              surge::backend::tune_scan(400).capacity == 64);
static_assert(surge::backend::tune_reduce(16).packets == 2);

TEST(LaunchSettings, ChangeNoAnswer) {
  testing::internal::CaptureStderr();
  workload work(30000);
  work.run(surge::hip::par_nosync);
  // Small tiles make this few keys take two levels.
  for (const int kind : {0, 5}) {
    check_sort<int>(distributed<int>(33000, kind), by_tens{}, by_tens{});
    check_ascending<void>(distributed<int>(33000, kind));
  }
  const std::string report = testing::internal::GetCapturedStderr();
  EXPECT_TRUE(work.is_right());
  if (SURGE_BACKEND_CPU) return;
  for (const char* name : {"sort", "reverse", "inclusive_scan", "reduce_into", "sort_by_key"}) {
    EXPECT_NE(report.find(std::string("surge::") + name + ": 3 blocks of 64 threads"), std::string::npos)
        << name;
  }
#if EMULATED
  EXPECT_EQ(emulator::counts().largest_grid, 3U);
  EXPECT_EQ(emulator::counts().last_block_size, 64U);
  EXPECT_GE(emulator::counts().waits, emulator::counts().launches);
#endif
}

// The whole is split into several launches, and no part is.
TEST(LaunchSettings, ChangeNoRandomNumber) {
  constexpr index_t part = 4096;
  surge::device_vector<float> whole(8 * part);
  surge::device_vector<float> in_parts(8 * part);
  surge::philox generator(9);
  surge::philox same(9);
  testing::internal::CaptureStderr();
  surge::fill_normal(whole, generator);
  for (index_t first = 0; first < 8 * part; first += part)
    surge::fill_normal(surge::view<float, 1>(in_parts.data() + first, {part}), same);
  testing::internal::GetCapturedStderr();
  EXPECT_TRUE(holds(whole, download(in_parts)));
}

}  // namespace
