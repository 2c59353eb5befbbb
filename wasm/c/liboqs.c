// What liboqs needs from its platform: a heap, randomness, and a way to give up.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "export.h"

__attribute__((import_module("env"), import_name("random"))) int host_random(uint8_t *out, size_t length);
__attribute__((import_module("env"), import_name("grow"))) int host_grow(size_t size);

void OQS_randombytes(uint8_t *out, size_t length) { host_random(out, length); }

// Blocks of 2^k bytes, each after a header, with a free list per k. liboqs asks for few sizes, over and over.
enum { ALIGNMENT = 64, LARGEST_CLASS = 27 };

typedef struct header {
  _Alignas(ALIGNMENT) struct header *next;
  unsigned size_class;
} header;

extern char __heap_base;
static uintptr_t heap_end;
static header *free_lists[LARGEST_CLASS + 1];

EXPORT(initialize) void initialize(void) { heap_end = ((uintptr_t)&__heap_base + ALIGNMENT - 1) & -ALIGNMENT; }

void *malloc(size_t length) {
  if (length > (size_t)1 << LARGEST_CLASS) return NULL;
  unsigned size_class = 32 - __builtin_clz((length - (length > 0)) | (ALIGNMENT - 1));
  header *block = free_lists[size_class];
  if (block) {
    free_lists[size_class] = block->next;
  } else {
    block = (header *)heap_end;
    heap_end += sizeof(header) + ((size_t)1 << size_class);
    if (heap_end > __builtin_wasm_memory_size(0) * 65536) host_grow(heap_end);
    block->size_class = size_class;
  }
  return block + 1;
}

void free(void *pointer) {
  if (!pointer) return;
  header *block = (header *)pointer - 1;
  block->next = free_lists[block->size_class];
  free_lists[block->size_class] = block;
}

void *aligned_alloc(size_t alignment, size_t length) { return alignment <= ALIGNMENT ? malloc(length) : NULL; }

void *calloc(size_t count, size_t size) {
  size_t length;
  void *pointer = __builtin_mul_overflow(count, size, &length) ? NULL : malloc(length);
  return pointer ? memset(pointer, 0, length) : NULL;
}

// Only for scheme names, which the table spells exactly as liboqs does.
int strcasecmp(const char *a, const char *b) {
  while (*a && *a == *b) a++, b++;
  return *a - *b;
}

// liboqs prints only just before it exits.
FILE *const stderr = NULL;
int fprintf(FILE *restrict stream, const char *restrict format, ...) { return (void)stream, (void)format, 0; }
_Noreturn void exit(int status) { (void)status, abort(); }
