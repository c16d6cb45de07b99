// mimalloc's own `new` aborts in silence when memory runs out. Its `delete` stays.

#include <mimalloc.h>

#include <new>

void* operator new(size_t size) {
  void* block = mi_malloc(size);
  if (block == nullptr) throw std::bad_alloc();
  return block;
}

void* operator new[](size_t size) { return operator new(size); }
