// Counts the words of a text by their kind: structs, bit fields, a switch, varargs, debug info.
int printf(const char *format, ...);

enum kind { NUMBER, NAME, OTHER, KINDS };

struct tally {
  unsigned long counts[KINDS];
  unsigned longest : 15;
  unsigned has_number : 1;
};

static const char *const titles[KINDS] = {"numbers", "names", "others"};

static enum kind kind_of(char first) {
  switch (first) {
  case '0' ... '9':
    return NUMBER;
  case '@':
  case '%':
    return NAME;
  default:
    return OTHER;
  }
}

struct tally count_words(const char *text) {
  struct tally tally = {0};
  while (*text) {
    unsigned length = 0;
    while (text[length] && text[length] != ' ')
      length++;
    if (length > tally.longest)
      tally.longest = length;
    if (length)
      tally.counts[kind_of(*text)]++;
    text += length ? length : 1;
  }
  tally.has_number = tally.counts[NUMBER] != 0;
  return tally;
}

// Nothing calls this.
double share(const struct tally *tally, enum kind kind) {
  return (double)tally->counts[kind] / (tally->counts[NUMBER] + tally->counts[NAME] + tally->counts[OTHER]);
}

int main(void) {
  struct tally tally = count_words("%sum = add i32 %a, 1");
  for (int kind = 0; kind < KINDS; kind++)
    printf("%lu %s\n", tally.counts[kind], titles[kind]);
  return !tally.has_number;
}
