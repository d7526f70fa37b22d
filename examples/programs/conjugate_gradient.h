#pragma once

#include <surge/device_vector.h>
#include <surge/for_each.h>
#include <surge/iterator/counting_iterator.h>
#include <surge/reduce.h>
#include <surge/segments.h>

#include "graph.h"
#include "problems.h"

namespace programs {

// Solves a x = b. The scalars stay on the device, so an iteration is one graph and the host never waits.
class conjugate_gradient {
 public:
  // The vectors, and the products that set the step: r.r, its value an iteration earlier, and p.q.
  struct state {
    float *x, *r, *p, *q;
    float *rr, *old_rr, *pq;
  };

  struct start {
    state s;
    const float* b;

    SURGE_HOST_DEVICE void operator()(int i) const {
      s.x[i] = 0;
      s.r[i] = s.p[i] = b[i];
    }
  };

  struct descend {
    state s;

    SURGE_HOST_DEVICE void operator()(int i) const {
      const float alpha = *s.rr / *s.pq;
      s.x[i] += alpha * s.p[i];
      s.r[i] -= alpha * s.q[i];
      if (i == 0) *s.old_rr = *s.rr;
    }
  };

  struct turn {
    state s;

    SURGE_HOST_DEVICE void operator()(int i) const { s.p[i] = s.r[i] + *s.rr / *s.old_rr * s.p[i]; }
  };

  conjugate_gradient(const csr_matrix& a, surge::view<float, 1> x)
      : starts_(a.starts),
        columns_(a.columns),
        values_(a.values),
        r_(x.size()),
        p_(x.size()),
        q_(x.size()),
        s_{x.data(),
           r_.data().get(),
           p_.data().get(),
           q_.data().get(),
           scalars_.data().get(),
           scalars_.data().get() + 1,
           scalars_.data().get() + 2},
        iteration_([this](surge::device_policy policy) { iterate(policy); }) {}

  void solve(surge::device_policy policy, const float* b, int iterations) {
    surge::for_each_n(policy, row(0), r_.size(), start{s_, b});
    dot(policy, r_, r_, s_.rr);
    for (int i = 0; i < iterations; ++i) iteration_.replay(policy);
  }

 private:
  using vector = surge::device_vector<float>;
  using row = surge::counting_iterator<int>;

  static void dot(surge::device_policy policy, const vector& a, const vector& b, float* result) {
    surge::reduce_into(policy, surge::map(surge::multiplies<float>(), a, b), result);
  }

  void iterate(surge::device_policy policy) {
    surge::reduce_into(policy, surge::map(times_entry_of{s_.p}, values_, columns_), q_,
                       surge::segments(starts_));
    dot(policy, p_, q_, s_.pq);
    surge::for_each_n(policy, row(0), r_.size(), descend{s_});
    dot(policy, r_, r_, s_.rr);
    surge::for_each_n(policy, row(0), r_.size(), turn{s_});
  }

  surge::device_vector<int> starts_, columns_;
  vector values_, r_, p_, q_;
  vector scalars_ = vector(3);
  state s_;
  graph iteration_;
};

}  // namespace programs
