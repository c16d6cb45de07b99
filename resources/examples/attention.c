// One head of attention in plain C, for `loopscope record`. With -DTUNED, the loops of `mix` are in
// the other order, so that the innermost one walks along rows.

#include <math.h>
#include <stdio.h>

enum { kTokens = 512, kWidth = 128, kRepeats = 100 };

static float query[kTokens][kWidth], key[kTokens][kWidth], value[kTokens][kWidth];
static float score[kTokens][kTokens], output[kTokens][kWidth];

static inline float dot(const float* a, const float* b) {
  float sum = 0;
#pragma omp simd reduction(+ : sum)
  for (int i = 0; i < kWidth; i++)
    sum += a[i] * b[i];
  return sum;
}

__attribute__((noinline)) static void match(void) {
  for (int row = 0; row < kTokens; row++)
    for (int other = 0; other < kTokens; other++)
      score[row][other] = dot(query[row], key[other]) / kWidth;
}

__attribute__((noinline)) static void softmax(void) {
  for (int row = 0; row < kTokens; row++) {
    float sum = 0;
    for (int other = 0; other < kTokens; other++)
      sum += score[row][other] = expf(score[row][other]);
    for (int other = 0; other < kTokens; other++)
      score[row][other] /= sum;
  }
}

__attribute__((noinline)) static void mix(void) {
  for (int row = 0; row < kTokens; row++) {
#ifdef TUNED
    for (int other = 0; other < kTokens; other++)
      for (int column = 0; column < kWidth; column++)
        output[row][column] += score[row][other] * value[other][column];
#else
    for (int column = 0; column < kWidth; column++)
      for (int other = 0; other < kTokens; other++)
        output[row][column] += score[row][other] * value[other][column];
#endif
  }
}

int main(void) {
  for (int row = 0; row < kTokens; row++)
    for (int column = 0; column < kWidth; column++)
      query[row][column] = key[row][column] = value[row][column] = sinf((float)(row + column));
  for (int repeat = 0; repeat < kRepeats; repeat++) {
    match();
    softmax();
    mix();
  }
  printf("%f\n", output[1][1]);
  return 0;
}
