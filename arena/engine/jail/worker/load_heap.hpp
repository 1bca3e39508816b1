// The heap for what a bot allocates while it loads in a shared worker. Each lane needs its own copy
// of that memory, as it does of the global variables. So this heap is separate from the C
// library's, and is never freed.
#pragma once

#include <cstddef>
#include <span>

namespace arena::jail {

void open_load_heap();
// Returns all the memory that was allocated.
std::span<char> close_load_heap();

bool is_load_heap_open();
// `caller` is the return address of malloc. The dynamic loader uses the normal heap, because its
// tables are the same for every lane.
bool allocates_from_load_heap(const void* caller);
// Returns zeroed memory, or null.
void* allocate_in_load_heap(std::size_t size, std::size_t alignment);

bool is_in_load_heap(const void* block);
// These two need a block that is in the load heap.
std::size_t size_in_load_heap(const void* block);
void free_in_load_heap(void* block);

}  // namespace arena::jail
