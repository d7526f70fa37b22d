// Transposes matrices whose rows and columns are both long, through square tiles. It needs none of the
// planning that boxes do, and can slant its tiles: each row of the output is cut where a sector of memory
// starts, since a sector that two blocks each write a part of costs far more than one that is read twice.
#pragma once

#include <surge/kernel/box.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

// out[column * out_pitch + row] = in[row * in_pitch + column]
template <class T>
struct transpose_blocks {
  static constexpr transpose_tuning tuning = tune_transpose(size_of<T>);
  static constexpr launch_shape shape = tuning.shape;
  static constexpr int height = tuning.rows;
  static constexpr int width = tuning.columns;
  static constexpr int sector = tuning.sector;

  const T* in;
  T* out;
  index_t rows;
  index_t columns;
  index_t in_pitch;
  index_t out_pitch;
  int slant;  // rows above its own that a tile may need
  bool down_first;
  divisor<int> tiles[2];  // in the order of blocks
  int batch_rank = 0;
  box_digit<int, 2> batch[3] = {};

  SURGE_DEVICE void operator()(index_t block) const {
    SURGE_SHARED shared_array<T, (sector + height) * (width + 1)> tile;
    int rest = static_cast<int>(block);
    const int fast = tiles[0].take_digit(rest);
    const int slow = tiles[1].take_digit(rest);
    const index_t top = index_t{down_first ? fast : slow} * height - slant;
    const index_t left = index_t{down_first ? slow : fast} * width;
    index_t in_start = top * in_pitch + left;
    index_t out_start = left * out_pitch + top;
    SURGE_UNROLL
    for (int d = 0; d < 3; ++d) {
      if (d >= batch_rank) continue;
      const int matrix = batch[d].radix.take_digit(rest);
      in_start += matrix * batch[d].strides[0];
      out_start += matrix * batch[d].strides[1];
    }
    const int first_row = top < 0 ? slant : 0;
    const int end_row = count_within(top, rows, slant + height);
    const int end_column = count_within(left, columns, width);

    if (const int column = thread_index() % width; column < end_column) {
      constexpr int step = shape.threads / width;
      int row = first_row + thread_index() / width;
      const T* from = in + (in_start + row * in_pitch + column);
      SURGE_UNROLL
      for (int k = 0; k < divide_up(sector + height, step); ++k, row += step, from += step * in_pitch) {
        if (row < end_row) start_shared_copy<size_of<T>>(&tile[row * (width + 1) + column], from);
      }
    }
    finish_shared_copies();
    block_barrier();

    constexpr int step = shape.threads / height;
    int column = thread_index() / height;
    T* to = out + (out_start + column * out_pitch);
    SURGE_UNROLL
    for (int k = 0; k < width / step; ++k, column += step, to += step * out_pitch) {
      const int row = thread_index() % height +
                      static_cast<int>((0 - address(to) / sizeof(T)) & static_cast<unsigned>(slant));
      if (column < end_column && first_row <= row && row < end_row)
        to[row] = tile[row * (width + 1) + column].value;
    }
  }
};

// Does the copy if it is such a transposition, or a batch of them. `space` follows the output's memory.
template <class T>
bool copy_by_transposing(auto& call, const T* in, T* out, const detail::layout<2>& space) {
  using blocks = transpose_blocks<T>;
  const auto& down = space.axes[0];
  int inner = 1;
  while (inner < space.rank && space.axes[inner].strides[0] != 1) ++inner;
  if (inner >= space.rank || space.rank > 5 || down.strides[1] != 1) return false;
  const auto& across = space.axes[inner];

  auto offsets = static_cast<index_t>(address(out) / sizeof(T));
  for (int d = 1; d < space.rank; ++d) offsets |= space.axes[d].strides[1];
  const int slant = offsets % blocks::sector == 0 ? 0 : blocks::sector - 1;
  const int tiles_down = checked_block_count(call, divide_up<index_t>(down.extent + slant, blocks::height));
  const int tiles_across = checked_block_count(call, divide_up<index_t>(across.extent, blocks::width));
  index_t tiles = index_t{tiles_down} * tiles_across;
  // Boxes are better where tiles would be partly empty, or short rows of the output end inside sectors.
  if (tiles * blocks::height * blocks::width / 10 * 7 > down.extent * across.extent) return false;
  if (slant > 0 && down.extent < 3 * blocks::height) return false;

  // The shorter way first, so that sectors which two tiles read are still in the cache.
  const bool down_first = down.extent <= across.extent;
  blocks body{in,
              out,
              down.extent,
              across.extent,
              down.strides[0],
              across.strides[1],
              slant,
              down_first,
              {divisor<int>(down_first ? tiles_down : tiles_across),
               divisor<int>(down_first ? tiles_across : tiles_down)}};
  for (int d = 1; d < space.rank; ++d) {
    if (d == inner) continue;
    tiles = checked_block_count(call, tiles * space.axes[d].extent);
    body.batch[body.batch_rank++] = {space.axes[d].extent, space.axes[d], 0};
  }
  call.launch(checked_block_count(call, tiles), body);
  return true;
}

}  // namespace kernel
SURGE_NAMESPACE_END
