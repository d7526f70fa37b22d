#pragma once

#include <surge/core/adaptor.h>
#include <surge/core/mapped.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

template <class F>
struct tabulated_place {
  mutable F f;
  std::ptrdiff_t position;

  SURGE_EITHER_SIDE
  template <class T>
  SURGE_HOST_DEVICE const tabulated_place& operator=(const T& value) const {
    f(position, value);
    return *this;
  }
};

}  // namespace detail

// An output for which `it[i] = value` calls f(i, value).
template <class F, class System = use_default, class Difference = use_default>
class tabulate_output_iterator
    : public detail::adaptor<tabulate_output_iterator<F, System, Difference>, index_t, detail::anything,
                             detail::tabulated_place<F>, detail::given_or<System, any_system_tag>> {
 public:
  tabulate_output_iterator() = default;
  SURGE_HOST_DEVICE explicit tabulate_output_iterator(const F& f) : function_(f) {}

  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE detail::tabulated_place<F> operator*() const { return {function_.f, this->base()}; }

 private:
  detail::functor_box<F> function_;
};

SURGE_EITHER_SIDE
template <class F>
SURGE_HOST_DEVICE tabulate_output_iterator<F> make_tabulate_output_iterator(F f) {
  return tabulate_output_iterator<F>(f);
}

SURGE_NAMESPACE_END
