// Shared memory. A `__shared__` variable is a function-local static, so there is one copy of it: the running
// block's. It is poisoned when a block first reaches it, and swapped out while another block runs.
//
// A macro before a declaration cannot learn the variable's address or size. So `__shared__` puts a static
// marker beside it, and the executable's symbol table gives the other statics of the marker's function.
#pragma once

#include <elf.h>

#include <cstdint>
#include <cstring>
#include <string_view>
#include <vector>

#include "control.h"
#include "support.h"

extern "C" const Elf64_Ehdr __ehdr_start;  // The linker's name for the start of the loaded executable.

namespace emulator::detail {

struct static_variable {
  std::string_view name;
  unsigned char* address;
  std::size_t bytes;
  int file;  // Tells apart equal names with internal linkage; 0 for external linkage.
};

template <class T>
T* read_array(std::FILE* file, std::size_t offset, std::size_t bytes) {
  void* data = std::malloc(bytes);
  if (!file || !data || std::fseek(file, static_cast<long>(offset), SEEK_SET) != 0 ||
      std::fread(data, 1, bytes, file) != bytes) {
    die("cannot read the executable's symbol table");
  }
  return static_cast<T*>(data);
}

// The executable's function-local statics that have no initial value.
inline std::vector<static_variable> read_local_statics() {
  const Elf64_Ehdr& header = __ehdr_start;
  const std::uintptr_t base = header.e_type == ET_DYN ? reinterpret_cast<std::uintptr_t>(&header) : 0;
  std::FILE* executable = std::fopen("/proc/self/exe", "rb");
  auto* sections = read_array<Elf64_Shdr>(executable, header.e_shoff, header.e_shnum * sizeof(Elf64_Shdr));
  std::vector<static_variable> statics;
  for (const Elf64_Shdr* table = sections; table != sections + header.e_shnum; ++table) {
    if (table->sh_type != SHT_SYMTAB) continue;
    const Elf64_Shdr& strings = sections[table->sh_link];
    static const char* const names = read_array<char>(executable, strings.sh_offset, strings.sh_size);
    auto* symbols = read_array<Elf64_Sym>(executable, table->sh_offset, table->sh_size);
    int file = 0;
    for (const Elf64_Sym* s = symbols; s != symbols + table->sh_size / sizeof(Elf64_Sym); ++s) {
      if (ELF64_ST_TYPE(s->st_info) == STT_FILE) ++file;
      if (ELF64_ST_TYPE(s->st_info) != STT_OBJECT || s->st_shndx >= header.e_shnum) continue;
      if (sections[s->st_shndx].sh_type != SHT_NOBITS || std::strncmp(names + s->st_name, "_ZZ", 3) != 0)
        continue;
      statics.push_back({names + s->st_name, reinterpret_cast<unsigned char*>(base + s->st_value), s->st_size,
                         ELF64_ST_BIND(s->st_info) == STB_LOCAL ? file : 0});
    }
    std::free(symbols);
  }
  std::free(sections);
  std::fclose(executable);
  return statics;
}

// The variables in the function of `marker`, whose symbols are "_ZZ<function>E<length><name>".
inline std::vector<static_variable> variables_beside(const void* marker) {
  static const auto& statics = *new std::vector<static_variable>(read_local_statics());
  constexpr std::string_view marker_name = "22emulator_shared_marker";
  const static_variable* found = nullptr;
  for (const static_variable& s : statics) {
    if (s.address == marker) found = &s;
  }
  if (!found)
    die("__shared__ needs its kernel to be in the executable, and the executable not to be stripped");

  const std::string_view function = found->name.substr(0, found->name.rfind(marker_name));
  std::vector<static_variable> variables;
  for (const static_variable& s : statics) {
    if (s.file != found->file || !s.name.starts_with(function)) continue;
    const std::string_view name = s.name.substr(function.size());
    if (name[0] >= '1' && name[0] <= '9' && !name.starts_with(marker_name)) variables.push_back(s);
  }
  return variables;
}

struct shared_marker {
  const std::vector<static_variable>* variables;  // Found on first use.
  bool loaded;                                    // Whether they hold the running block's data.
};

alignas(256) inline unsigned char dynamic_shared[max_shared_bytes];

// The shared memory of one block.
class shared_memory {
 public:
  void start(std::size_t dynamic_bytes) {
    bytes_ = 0;
    markers_.clear();
    variables_.clear();
    add({"", dynamic_shared, dynamic_bytes, 0});
  }

  void reach(shared_marker& marker) {
    if (!marker.variables) marker.variables = new std::vector<static_variable>(variables_beside(&marker));
    marker.loaded = true;
    markers_.push_back(&marker);
    for (const static_variable& variable : *marker.variables) add(variable);
  }

  void unload() {
    for (shared_marker* marker : markers_) marker->loaded = false;
  }

  void swap_out() {
    if (saved_.size() < bytes_) saved_.resize(bytes_);
    unsigned char* to = saved_.data();
    for (const static_variable& variable : variables_) {
      std::memcpy(to, variable.address, variable.bytes);
      to += variable.bytes;
    }
    unload();
  }

  void swap_in() {
    const unsigned char* from = saved_.data();
    for (const static_variable& variable : variables_) {
      std::memcpy(variable.address, from, variable.bytes);
      from += variable.bytes;
    }
    for (shared_marker* marker : markers_) marker->loaded = true;
  }

 private:
  void add(const static_variable& variable) {
    if (variable.bytes == 0) return;
    for (const static_variable& known : variables_) {
      if (known.address == variable.address) return;  // Each marker of a function names all its variables.
    }
    bytes_ += variable.bytes;
    if (bytes_ > max_shared_bytes) {
      die("a block uses %zu bytes of shared memory, over the limit of %zu, with %s", bytes_, max_shared_bytes,
          variable.name.data());
    }
    std::memset(variable.address, poison, variable.bytes);
    variables_.push_back(variable);
  }

  std::size_t bytes_ = 0;
  std::vector<shared_marker*> markers_;
  std::vector<static_variable> variables_;
  std::vector<unsigned char> saved_;
};

}  // namespace emulator::detail
