// Virtual calls, templates, a static constructor, exceptions and cleanups.
extern "C" int puts(const char *);

struct BadSize {
  double size;
};

struct Shape {
  virtual ~Shape() = default;
  virtual double area() const = 0;
};

template <int Sides> struct Regular : Shape {
  double side;
  explicit Regular(double side) : side(side) {
    if (side < 0)
      throw BadSize{side};
  }
  double area() const override { return side * side * (Sides == 3 ? 0.433 : 1.0); }
};

struct Announcer {
  const char *farewell;
  ~Announcer() { puts(farewell); }
};

static Announcer at_exit{"all done"};

double total_area(double side) {
  Announcer on_leaving{"measured"};
  Regular<3> triangle(side);
  Regular<4> square(side - 1);
  const Shape *shapes[] = {&triangle, &square};
  double total = 0;
  for (const Shape *shape : shapes)
    total += shape->area();
  return total;
}

int main() {
  try {
    return total_area(0.5) > 0;
  } catch (const BadSize &error) {
    return error.size != -0.5;
  }
}
