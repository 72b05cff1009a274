// Stretches the contrast of each frame of a video, as an HPVM program.
typedef unsigned long size_t;

// The part of HPVM's <hpvm.h> that is used here.
enum { CPU_TARGET = 1, GPU_TARGET = 2 };
void __hpvm__hint(unsigned target);
void __hpvm__return(unsigned count, ...);
void *__hpvm__launch(unsigned streaming, ...);
void *__hpvm__createNodeND(unsigned dimensions, ...);
void *__hpvm__edge(void *from, void *to, unsigned all_to_all, unsigned from_port,
                   unsigned to_port, unsigned streaming);
void __hpvm__bindIn(void *child, unsigned from_port, unsigned to_port, unsigned streaming);
void __hpvm__bindOut(void *child, unsigned from_port, unsigned to_port, unsigned streaming);
void *__hpvm__getNode(void);
size_t __hpvm__getNodeInstanceID_x(void *node);

void darkest(float *frame, size_t pixels) {
  __hpvm__hint(CPU_TARGET);
  double low = 1;
  for (size_t i = 0; i < pixels; i++) low = frame[i] < low ? frame[i] : low;
  __hpvm__return(1, low);
}

void brightest(float *frame, size_t pixels) {
  __hpvm__hint(CPU_TARGET);
  double high = 0;
  for (size_t i = 0; i < pixels; i++) high = frame[i] > high ? frame[i] : high;
  __hpvm__return(1, high);
}

void stretch_pixel(float *frame, double low, double high) {
  __hpvm__hint(GPU_TARGET);
  size_t i = __hpvm__getNodeInstanceID_x(__hpvm__getNode());
  frame[i] = (frame[i] - low) / (high - low);
  __hpvm__return(1, frame);
}

void stretch(float *frame, size_t pixels, double low, double high) {
  void *each = __hpvm__createNodeND(1, stretch_pixel, pixels);
  __hpvm__bindIn(each, 0, 0, 0);
  __hpvm__bindIn(each, 2, 1, 0);
  __hpvm__bindIn(each, 3, 2, 0);
  __hpvm__bindOut(each, 0, 0, 0);
}

void contrast(float *frame, size_t pixels) {
  void *low = __hpvm__createNodeND(0, darkest);
  void *high = __hpvm__createNodeND(0, brightest);
  void *apply = __hpvm__createNodeND(0, stretch);
  __hpvm__bindIn(low, 0, 0, 1);
  __hpvm__bindIn(low, 1, 1, 1);
  __hpvm__bindIn(high, 0, 0, 1);
  __hpvm__bindIn(high, 1, 1, 1);
  __hpvm__bindIn(apply, 0, 0, 1);
  __hpvm__bindIn(apply, 1, 1, 1);
  __hpvm__edge(low, apply, 1, 0, 2, 1);
  __hpvm__edge(high, apply, 1, 0, 3, 1);
  __hpvm__bindOut(apply, 0, 0, 1);
}

void *start_video(void *arguments) { return __hpvm__launch(1, contrast, arguments); }
