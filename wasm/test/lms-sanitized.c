// Runs the LMS code natively, under sanitizers. It answers requests on standard input: an operation, the length of the
// message in two bytes, and `lms` up to the end of its chunk. An answer is the result and `lms` before the chunk.
#include <stdio.h>

#include "../c/lms/lms.h"

int main(void) {
  sha256_initialize();
  for (uint8_t head[3]; fread(head, sizeof head, 1, stdin) == 1;) {
    size_t length = head[1] << 8 | head[2];
    int result = 1;
    if (fread(&lms, offsetof(lms_io, chunk) + CHUNK, 1, stdin) != 1) return 1;
    if (head[0] == 'k') lms_keygen();
    else {
      if (head[0] == 's') lms_search(length, 50);
      lms_start(head[0] == 's' ? lms.secret_key.id : lms.public_key.id);
      lms_absorb(length);
      result = head[0] == 's' ? lms_sign() : lms_verify();
    }
    putchar(result);
    fwrite(&lms, offsetof(lms_io, chunk), 1, stdout);
  }
}
