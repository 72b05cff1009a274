// Launches under branches, loops, exceptions and threads, and within another launch's arguments.
#include "cuda.h"

__global__ void left(int) {}
__global__ void right(int) {}

struct Guard {
  ~Guard() { say("unwound", 0); }
};

__attribute__((noinline)) void either(int which) {
  if (which)
    left<<<1, 1>>>(which);
  else
    right<<<1, 1>>>(which);
}

int nest(int depth) {
  if (depth > 0)
    left<<<depth, 1>>>(nest(depth - 1));
  return depth;
}

int elsewhere() {
  on_another_thread([] { right<<<7, 7>>>(7); });
  return 8;
}

int main() {
  either(opaque(0));
  either(opaque(1));

  void (*chosen)(int) = opaque(1) ? right : left;
  chosen<<<2, 2>>>(2);

  for (int round = 0; round < opaque(2); round++) {
    try {
      Guard guard;
      if (round == 0)
        fail_next_launch(42);
      left<<<3, 3>>>(round);
    } catch (int code) {
      say("caught", code);
    }
  }

  // A frame for each launch would overflow the stack.
  mute(true);
  for (int round = 0; round < opaque(1000000); round++)
    left<<<1, 1>>>(round);
  mute(false);

#ifndef CLASSIC
  nest(opaque(3));
  left<<<8, 8>>>(elsewhere());
#endif
}
