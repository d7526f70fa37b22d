// Included ahead of each test under hipcc 5.2. Its clang 15 crashes when GoogleTest's std::map is the first
// to ask whether the map's pair is assignable, so the question is asked here.

#pragma once

#include <gtest/gtest.h>

static_assert(!std::is_copy_assignable_v<std::pair<const std::string, testing::internal::CodeLocation>>);
static_assert(!std::is_move_assignable_v<std::pair<const std::string, testing::internal::CodeLocation>>);
