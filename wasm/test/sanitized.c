// Runs the ML-DSA code natively, under sanitizers and with every stated bound checked.
// With an argument it tests the arithmetic against plain definitions. Without, it answers requests on standard input:
// an operation, a level and the whole of `io`, with the result and the whole of `io`.
#include <stdio.h>
#include <stdlib.h>

#include "../c/ml-dsa/ml-dsa.h"
#include "../c/ml-dsa/ntt.h"
#include "../c/ml-dsa/rounding.h"

#define AT(a, i) (a).v[(i) / 4][(i) % 4]
#define REQUIRE(condition) ((condition) ? (void)0 : fail(__FILE__, __LINE__))

static void fail(const char *file, int line) {
  fprintf(stderr, "Check failed at %s:%d\n", file, line);
  exit(1);
}

void check_bounds(const poly *a, int64_t low, int64_t high, const char *file, int line) {
  const int32_t *values = (const int32_t *)a;
  for (int i = 0; i < N; i++)
    if (values[i] < low || values[i] > high) fail(file, line);
}

static uint32_t next_random(void) {
  static uint64_t state = 1;
  state = state * 6364136223846793005u + 1442695040888963407u;
  return state >> 32;
}

static int32_t residue(int64_t a) { return (a % Q + Q) % Q; }

// FIPS 204, Algorithm 36, word for word.
static int32_t plain_decompose(int32_t r, int32_t gamma2, int32_t *low) {
  *low = r % (2 * gamma2);
  if (*low > gamma2) *low -= 2 * gamma2;
  if (r - *low == Q - 1) return --*low, 0;
  return (r - *low) / (2 * gamma2);
}

static void test_rounding_of_every_residue(const params *p) {
  uint8_t everywhere[N];
  for (int i = 0; i < N; i++) everywhere[i] = i;
  int32_t steps = (Q - 1) / (2 * p->gamma2), low;
  for (int32_t start = 0; start < Q; start += N) {
    poly w, high, hinted, t, t0, zero = {0};
    for (int i = 0; i < N; i++) AT(w, i) = residue(start + i) - (i % 2 && start + i != Q ? Q : 0);
    t = w;
    power2round(&t, &t0, &zero);
    decompose(&high, &w, p);
    hinted = high;
    use_hints(&hinted, &w, everywhere, N, p);
    for (int i = 0; i < N; i++) {
      int32_t r = residue(start + i), r1 = plain_decompose(r, p->gamma2, &low);
      REQUIRE(AT(high, i) == r1 && AT(w, i) == low);
      REQUIRE(AT(hinted, i) == (r1 + (low > 0 ? 1 : steps - 1)) % steps);
      REQUIRE(AT(t, i) * (1 << D) + AT(t0, i) == r && AT(t0, i) > -(1 << 12) && AT(t0, i) <= 1 << 12);
    }
  }
}

// Random signing almost never lands on these edges.
static void test_hints_at_the_edges(const params *p) {
  int32_t step = 2 * p->gamma2, unused;
  for (int32_t r1 = 0; r1 < (Q - 1) / step; r1++) {
    poly low = {0}, moved, high;
    for (int i = 0; i < N; i++) AT(high, i) = r1, AT(moved, i) = (i % 2 ? p->gamma2 : -p->gamma2) + i / 2 - N / 4;
    int count = make_hints(&low, &moved, &high, p);
    for (int i = 0; i < N; i++) {
      int needed = plain_decompose(residue(r1 * step + AT(moved, i)), p->gamma2, &unused) != r1;
      REQUIRE(!!AT(low, i) == needed);
      count -= needed;
    }
    REQUIRE(count == 0);
  }
}

// Random within the bound, or at the bound with random, equal or periodic signs.
static void fill(poly *a, int32_t bound, int pattern) {
  for (int i = 0; i < N; i++) {
    int negative = pattern == 1 ? next_random() & 1 : i >> ((pattern - 2) & 15) & 1;
    AT(*a, i) = pattern == 0 ? (int32_t)(next_random() % (2 * bound + 1)) - bound : negative ? -bound : bound;
  }
}

static void test_products_against_schoolbook(void) {
  for (int round = 0; round < 11 * 11; round++) {
    poly a, b, product;
    int64_t expected[N] = {0};
    fill(&a, 1 << 20, round % 11), fill(&b, 1 << 20, round / 11);
    for (int i = 0; i < N; i++)
      for (int j = 0; j < N; j++) expected[(i + j) % N] += (i + j < N ? 1 : -1) * (int64_t)AT(a, i) * AT(b, j);
    ntt(&a, &a), ntt(&b, &b);
    multiply_and_invert(&product, &a, &b, 1);
    for (int i = 0; i < N; i++) REQUIRE(residue(AT(product, i)) == residue(expected[i]));
  }
}

// Eight terms at their bounds must give what one exact term gives.
static void test_widest_dot_products(void) {
  for (int round = 0; round < 11 * 11; round++) {
    poly a[8], b[8], sum, one, actual, expected;
    for (int j = 0; j < 8; j++) fill(&a[j], Q - 1, round % 11), fill(&b[j], REDUCED, round / 11);
    for (int i = 0; i < N; i++) {
      int64_t exact = 0;
      for (int j = 0; j < 8; j++) exact += (int64_t)AT(a[j], i) * AT(b[j], i);
      AT(sum, i) = residue(exact), AT(one, i) = 1;
    }
    multiply_and_invert(&actual, a, b, 8);
    multiply_and_invert(&expected, &sum, &one, 1);
    for (int i = 0; i < N; i++) REQUIRE(residue(AT(actual, i)) == residue(AT(expected, i)));
  }
}

static void serve(void) {
  for (int operation; (operation = getchar()) != EOF;) {
    int level = getchar(), result = 1;
    REQUIRE(fread(&io, sizeof io, 1, stdin) == 1);
    if (operation == 'k') ml_dsa_keygen(level);
    if (operation == 's') ml_dsa_expand_secret(level), result = ml_dsa_sign(level);
    if (operation == 'v') ml_dsa_expand(level), result = ml_dsa_verify(level);
    putchar(result);
    fwrite(&io, sizeof io, 1, stdout);
  }
}

int main(int argument_count, char **arguments) {
  (void)arguments;
  ml_dsa_initialize();
  if (argument_count == 1) return serve(), 0;
  for (int level = 2; level <= 3; level++) {
    test_rounding_of_every_residue(params_of(level));
    test_hints_at_the_edges(params_of(level));
  }
  test_products_against_schoolbook();
  test_widest_dot_products();
  puts("passed");
}
