// The little of libc that the modules need. Having it here saves building emscripten's, and its glue code.
#include <stddef.h>

#include "export.h"

// The stack is linked first, at [0, STACK_SIZE): an overflow traps, and JavaScript can wipe all of it.
EXPORT(stack_size) size_t stack_size(void) { return STACK_SIZE; }

// With bulk memory, each of these builtins is one instruction.
void *memcpy(void *to, const void *from, size_t length) { return __builtin_memcpy(to, from, length); }
void *memmove(void *to, const void *from, size_t length) { return __builtin_memmove(to, from, length); }
void *memset(void *to, int value, size_t length) { return __builtin_memset(to, value, length); }

int memcmp(const void *left, const void *right, size_t length) {
  const unsigned char *a = left, *b = right;
  for (size_t i = 0; i < length; i++)
    if (a[i] != b[i]) return a[i] - b[i];
  return 0;
}

_Noreturn void abort(void) { __builtin_trap(); }
