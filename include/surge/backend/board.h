// How values pass from one block to another, or to the host, while a kernel runs.
//
// Each 32 bits of a value share one 64-bit atomic word with the tag of the launch that wrote them. A reader
// that sees the tag therefore has the bits: nothing else is published, so relaxed accesses are enough and no
// fence is needed. Tags never repeat on a board, so it needs no clearing between calls.
#pragma once

#include <cstring>

#include <surge/backend/arithmetic.h>
#include <surge/backend/device.h>

SURGE_NAMESPACE_BEGIN
namespace backend {

template <class T>
inline constexpr int words_in = static_cast<int>((sizeof(T) + 3) / 4);

// The bits of a value as 32-bit words. HIP's own memcpy is a loop over bytes, which can leave them in scratch
// memory.
template <class T>
struct word_image {
  unsigned words[words_in<T>] = {};

  SURGE_HOST_DEVICE static word_image of(const T& value) {
    word_image image;
    __builtin_memcpy(image.words, static_cast<const void*>(&value), sizeof(T));
    return image;
  }
  SURGE_HOST_DEVICE void copy_to(T& value) const {
    __builtin_memcpy(static_cast<void*>(&value), words, sizeof(T));
  }
};

struct board {
  word64* words = nullptr;
  unsigned tag = 0;

  SURGE_HOST_DEVICE word64 tagged(unsigned bits) const { return word64{tag} << 32 | bits; }
  SURGE_HOST_DEVICE bool is_current(word64 word) const { return static_cast<unsigned>(word >> 32) == tag; }

  // Slots count values of type T. A cache line has one word each of neighbouring slots, so that a wave which
  // reads many slots asks for no sector twice: all blocks read the same few lines, and would queue for them.
  static constexpr int line_words = 16;
  template <class T>
  static index_t words_for(index_t slots) {
    return round_up<index_t>(slots, line_words) * words_in<T>;
  }
  template <class T>
  SURGE_DEVICE word64* word_of(index_t slot, int w) const {
    return words + (slot + (slot & -line_words) * (words_in<T> - 1) + w * line_words);
  }

  template <class T>
  SURGE_DEVICE void post(index_t slot, const T& value) const {
    const auto image = word_image<T>::of(value);
    for (int w = 0; w < words_in<T>; ++w) store_watched(word_of<T>(slot, w), tagged(image.words[w]));
  }

  template <class T>
  SURGE_DEVICE void post_to_host(const T& value) const {
    const auto image = word_image<T>::of(value);
    for (int w = 0; w < words_in<T>; ++w) store_for_host(words + w, tagged(image.words[w]));
  }

  // Spins until `count` slots, `stride` apart, are posted. Their writers must already be running, and not be
  // lanes that wait for this one.
  template <class T, int Max>
  SURGE_DEVICE void await(index_t slot, int stride, int count, T (&values)[Max]) const {
    for (;; pause()) {
      word64 seen[Max][words_in<T>];
      SURGE_UNROLL
      for (int i = 0; i < Max; ++i) {
        for (int w = 0; w < words_in<T>; ++w) {
          seen[i][w] = i < count ? load_watched(word_of<T>(slot + i * stride, w)) : tagged(0);
        }
      }
      bool complete = true;
      SURGE_UNROLL
      for (int i = 0; i < Max; ++i) complete &= untag(seen[i], values[i]);
      if (complete) return;
    }
  }

  // Counts the callers from 0, in a word that needs no reset: tags only rise, so older counts lie below.
  SURGE_DEVICE unsigned count_in(index_t word) const {
    atomic_max(words + word, tagged(0));
    return static_cast<unsigned>(atomic_add(words + word, word64{1}));
  }

  // On the host: whether the value has arrived.
  template <class T>
  bool try_read(T& value) const {
    word64 seen[words_in<T>];
    for (int w = 0; w < words_in<T>; ++w) seen[w] = __atomic_load_n(words + w, __ATOMIC_ACQUIRE);
    return untag(seen, value);
  }

 private:
  template <class T>
  SURGE_HOST_DEVICE bool untag(const word64 (&seen)[words_in<T>], T& value) const {
    word_image<T> image;
    bool complete = true;
    for (int w = 0; w < words_in<T>; ++w) {
      complete &= is_current(seen[w]);
      image.words[w] = static_cast<unsigned>(seen[w]);
    }
    image.copy_to(value);
    return complete;
  }
};

}  // namespace backend
SURGE_NAMESPACE_END
