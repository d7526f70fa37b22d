#pragma once

#include <surge/iterator/transform_output_iterator.h>

SURGE_NAMESPACE_BEGIN

// Reading it[i] gives read(base[i]), and `it[i] = value` writes write(value) to base[i].
template <class Read, class Write, class Iterator>
class transform_input_output_iterator
    : public detail::through_iterator<transform_input_output_iterator<Read, Write, Iterator>, Iterator,
                                      detail::result_t<Read, iterator_value_t<Iterator>>,
                                      typename detail::adopted<Read>::type,
                                      typename detail::adopted<Write>::type> {
 public:
  transform_input_output_iterator() = default;
  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE transform_input_output_iterator(Iterator base, Read read, Write write)
      : transform_input_output_iterator::through_iterator(base, detail::adopt(read), detail::adopt(write)) {}
};

SURGE_EITHER_SIDE
template <class Iterator, class Read, class Write>
SURGE_HOST_DEVICE transform_input_output_iterator<Read, Write, Iterator> make_transform_input_output_iterator(
    Iterator base, Read read, Write write) {
  return {base, read, write};
}

SURGE_NAMESPACE_END
