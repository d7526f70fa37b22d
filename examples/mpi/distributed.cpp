// A global norm, scan and sample sort, with one MPI rank to a GPU. surge does the local work and MPI the
// exchange, through host memory so that any MPI will do. `mpiexec -n RANKS distributed [ELEMENTS_A_RANK]`

#include <mpi.h>
#include <surge/binary_search.h>
#include <surge/device_vector.h>
#include <surge/host_vector.h>
#include <surge/norm.h>
#include <surge/reduce.h>
#include <surge/runtime.h>
#include <surge/scan.h>
#include <surge/sort.h>
#include <surge/take.h>

#include <algorithm>
#include <iostream>
#include <numeric>
#include <random>

#include "../programs/arguments.h"

namespace {

using on_device = surge::device_vector<double>;
using on_host = surge::host_vector<double>;

int rank = 0;
int ranks = 1;

// The ranks of a node take its GPUs in turn.
void choose_device() {
  MPI_Comm node = MPI_COMM_NULL;
  int local = 0;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
  MPI_Comm_rank(node, &local);
  MPI_Comm_free(&node);
#if SURGE_BACKEND_NVIDIA
  surge::backend::check(cudaSetDevice(local % std::max(1, surge::device_count())), "choose_device");
#elif SURGE_BACKEND_AMD
  surge::backend::check(hipSetDevice(local % std::max(1, surge::device_count())), "choose_device");
#endif
}

on_host from_every_rank(const on_host& mine) {
  on_host all(mine.size() * ranks);
  const auto count = static_cast<int>(mine.size());
  MPI_Allgather(mine.data(), count, MPI_DOUBLE, all.data(), count, MPI_DOUBLE, MPI_COMM_WORLD);
  return all;
}

// A norm of norms cannot overflow, as a sum of their squares could.
double global_norm(const on_device& x) { return surge::norm(from_every_rank({surge::norm(x)})); }

void global_scan(const on_device& x, on_device& sums) {
  const on_host totals = from_every_rank({surge::reduce(x)});
  surge::inclusive_scan(x, sums, surge::reduce(totals.begin(), totals.begin() + rank), surge::plus<>());
}

// Gives this rank's stretch of the sorted whole, and sorts x on the way. Every rank has elements.
on_device global_sort(on_device& x) {
  constexpr int samples = 64;
  surge::sort(x.begin(), x.end());
  std::vector<surge::index_t> places(samples);
  for (int i = 0; i < samples; ++i) places[i] = i * std::ssize(x) / samples;
  const auto picked = surge::take(x, surge::device_vector<surge::index_t>(places));
  on_host sample = from_every_rank(on_host(picked.begin(), picked.end()));
  surge::sort(sample);

  // Rank r gets the keys from its splitter to before the next.
  on_host splitters(ranks, -INFINITY);
  for (int r = 1; r < ranks; ++r) splitters[r] = sample[static_cast<std::size_t>(r) * samples];
  const on_device keys = splitters;
  surge::device_vector<int> cuts(ranks + 1, static_cast<int>(x.size()));
  surge::lower_bound(x.begin(), x.end(), keys.begin(), keys.end(), cuts.begin());
  const surge::host_vector<int> sent_from = cuts;
  std::vector<int> sent(ranks), received(ranks), received_at(ranks + 1);
  for (int r = 0; r < ranks; ++r) sent[r] = sent_from[r + 1] - sent_from[r];
  MPI_Alltoall(sent.data(), 1, MPI_INT, received.data(), 1, MPI_INT, MPI_COMM_WORLD);
  std::partial_sum(received.begin(), received.end(), received_at.begin() + 1);

  const on_host outgoing = x;
  on_host incoming(received_at.back());
  MPI_Alltoallv(outgoing.data(), sent.data(), sent_from.data(), MPI_DOUBLE, incoming.data(), received.data(),
                received_at.data(), MPI_DOUBLE, MPI_COMM_WORLD);
  on_device mine = incoming;
  surge::sort(mine.begin(), mine.end());
  return mine;
}

// The second of two runs, on the slowest rank.
void time(const char* name, auto prepare, auto call) {
  double seconds = 0;
  for (int run = 0; run < 2; ++run) {
    prepare();
    MPI_Barrier(MPI_COMM_WORLD);
    const double start = MPI_Wtime();
    call();
    MPI_Barrier(MPI_COMM_WORLD);
    seconds = MPI_Wtime() - start;
  }
  if (rank == 0) std::cout << name << ": " << seconds * 1e6 << " us\n";
}

// Every rank makes all the data, to check its own part. Whole numbers keep the sums exact.
bool run(int each) {
  std::mt19937 engine(3);
  std::vector<double> all(static_cast<std::size_t>(each) * ranks);
  for (double& element : all) element = static_cast<double>(engine() % 100000) - 30000;
  const auto part = [&](const std::vector<double>& whole, std::ptrdiff_t first, std::ptrdiff_t count) {
    return std::vector<double>(whole.begin() + first, whole.begin() + first + count);
  };
  const std::ptrdiff_t first = std::ptrdiff_t{each} * rank;
  on_device x, sums(each), sorted;
  const auto load = [&] { x = part(all, first, each); };
  double norm = 0;
  time("norm", load, [&] { norm = global_norm(x); });
  time("scan", load, [&] { global_scan(x, sums); });
  time("sort", load, [&] { sorted = global_sort(x); });

  const on_host sizes = from_every_rank({static_cast<double>(sorted.size())});
  const auto before = [&](int r) {
    return static_cast<std::ptrdiff_t>(std::accumulate(sizes.begin(), sizes.begin() + r, 0.0));
  };
  const double expected_norm = std::sqrt(std::inner_product(all.begin(), all.end(), all.begin(), 0.0));
  std::vector<double> expected_sums(all.size());
  std::partial_sum(all.begin(), all.end(), expected_sums.begin());
  std::sort(all.begin(), all.end());
  return std::abs(norm / expected_norm - 1) < 1e-9 && sums == part(expected_sums, first, each) &&
         before(ranks) == std::ssize(all) && sorted == part(all, before(rank), std::ssize(sorted));
}

}  // namespace

int main(int argc, char** argv) {
  const int count = programs::sizes_given(argc, argv, {10007}, "distributed [ELEMENTS_A_RANK]")[0];
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  choose_device();
  const bool right = run(count);
  std::cout << "rank " << rank << " of " << ranks << " on " << surge::device_name()
            << (right ? " is right\n" : " is WRONG\n");
  MPI_Finalize();
  return right ? 0 : 1;
}
