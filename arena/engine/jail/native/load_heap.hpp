// In a shared worker, what a bot allocates while it loads belongs with its global variables: each
// lane needs its own copy. So it lies apart from the C library's heap, and is never freed.
#pragma once

#include <cstddef>
#include <span>

namespace arena::jail {

void open_load_heap();
// Gives all that was allocated.
std::span<char> close_load_heap();

bool is_load_heap_open();
// For an allocator's caller. The loader's own tables are the same for every lane.
bool allocates_from_load_heap(const void* caller);
// Zeroed, or null.
void* take_from_load_heap(std::size_t size, std::size_t alignment);

bool is_in_load_heap(const void* block);
// These two take a block that is in it.
std::size_t size_in_load_heap(const void* block);
void return_to_load_heap(void* block);

}  // namespace arena::jail
