#pragma once

#include <surge/detail/copy_range.h>

SURGE_NAMESPACE_BEGIN

// As copy and copy_n, but they construct the elements in memory that holds none.
SURGE_CONSTANT detail::algorithm<detail::copy_range_overloads<true>> uninitialized_copy{};
SURGE_CONSTANT detail::algorithm<detail::copy_n_overloads<true>> uninitialized_copy_n{};

SURGE_NAMESPACE_END
