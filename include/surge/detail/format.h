// The text of an array, in NumPy's default format.
#pragma once

#include <charconv>
#include <cmath>
#include <sstream>
#include <vector>

#include <surge/backend/arithmetic.h>
#include <surge/core/dims.h>
#include <surge/core/number.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

inline constexpr int edge_items = 3;
inline constexpr index_t summary_threshold = 1000;

// The fewest digits that identify x, but at most eight after the point.
template <class Real>
std::string float_text(Real x, std::chars_format format) {
  char buffer[64];
  std::string text(buffer, std::to_chars(buffer, std::end(buffer), x, format).ptr);
  const auto digits_end = [&] { return backend::least(text.find('e'), text.size()); };
  if (text.find('.') == std::string::npos) return text.insert(digits_end(), 1, '.');
  if (digits_end() - text.find('.') <= 9) return text;
  text.assign(buffer, std::to_chars(buffer, std::end(buffer), x, format, 8).ptr);
  while (text[digits_end() - 1] == '0') text.erase(digits_end() - 1, 1);
  return text;
}

// Floats share a notation and line up at the point.
template <class Real>
std::vector<std::string> float_texts(const std::vector<Real>& values) {
  Real largest = 0;
  Real smallest = std::numeric_limits<Real>::infinity();
  for (const Real x : values) {
    if (!std::isfinite(x) || x == 0) continue;
    largest = backend::most(largest, std::abs(x));
    smallest = backend::least(smallest, std::abs(x));
  }
  const bool scientific = largest >= Real(1e8) || smallest < Real(1e-4) || largest > 1000 * smallest;
  const auto fraction = [](const std::string& text) {
    return backend::least(text.find('e'), text.size()) - text.find('.');
  };
  std::vector<std::string> texts;
  std::size_t longest = 0;
  for (const Real x : values) {
    if (std::isfinite(x)) {
      texts.push_back(float_text(x, scientific ? std::chars_format::scientific : std::chars_format::fixed));
      longest = backend::most(longest, fraction(texts.back()));
    } else {
      texts.emplace_back(std::isnan(x) ? "nan" : x > 0 ? "inf" : "-inf");
    }
  }
  for (std::string& text : texts) {
    if (text.find('.') != std::string::npos)
      text.insert(text.find('.') + fraction(text), longest - fraction(text), scientific ? '0' : ' ');
  }
  return texts;
}

// The elements' texts, all of one width. A scalar has no padding, and shows a digit after its point.
template <class T>
std::vector<std::string> formatted(const T* first, const T* last, bool scalar) {
  std::vector<std::string> texts;
  std::size_t width = std::is_same_v<T, bool> && !scalar ? 5 : 0;
  if constexpr (floating<T>) {
    std::vector<widened<T>> values;
    for (; first != last; ++first) values.push_back(convert<widened<T>>(*first));
    texts = float_texts(values);
    if (scalar && texts[0].back() == '.') texts[0] += '0';
  } else {
    for (; first != last; ++first) {
      std::ostringstream text;
      if constexpr (std::is_same_v<T, bool>) {
        text << (*first ? "True" : "False");
      } else if constexpr (std::is_integral_v<T>) {
        text << +*first;
      } else {
        text << *first;
      }
      texts.push_back(text.str());
    }
  }
  for (const std::string& text : texts) width = backend::most(width, text.size());
  for (std::string& text : texts) text.insert(0, width - text.size(), ' ');
  return texts;
}

// Nests the texts of the `shown` elements of an array of `shape` in brackets.
inline std::string bracketed(const std::vector<std::string>& texts, const dims<dynamic_rank>& shape,
                             const dims<dynamic_rank>& shown) {
  if (texts.empty()) return "[]";
  const int rank = shape.size();
  std::string out;
  std::size_t line_start = 0;
  auto next = texts.begin();
  const auto break_line = [&](int lines, int indent) {
    while (out.back() == ' ') out.pop_back();
    out.append(static_cast<std::size_t>(lines), '\n');
    line_start = out.size();
    out.append(static_cast<std::size_t>(indent), ' ');
  };
  const auto separate = [&](int d, std::size_t next_width) {
    if (d + 1 < rank) {
      break_line(rank - 1 - d, d + 1);
    } else if (out.size() - line_start + 1 + next_width > static_cast<std::size_t>(75 - rank)) {
      break_line(1, rank);
    } else {
      out += ' ';
    }
  };
  const auto write = [&](const auto& write_inner, int d) -> void {  // NOLINT(misc-no-recursion)
    if (d == rank) {
      out += *next++;
      return;
    }
    out += '[';
    for (index_t i = 0; i < shown[d]; ++i) {
      if (i == edge_items && shown[d] < shape[d]) {
        separate(d, 3);
        out += "...";
      }
      if (i > 0) separate(d, next->size());
      write_inner(write_inner, d + 1);
    }
    out += ']';
  };
  write(write, 0);
  return out;
}

}  // namespace detail
SURGE_NAMESPACE_END
