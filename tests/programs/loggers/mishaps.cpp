// Puts the logger through what a real game does to it. It prints each error.
#include <cstdio>
#include <cstdlib>

// Unreal defines these, so the header must not use their names.
#define check(condition) static_assert(false)
#define verify(condition) static_assert(false)
#define ensure(condition) static_assert(false)
#include "../../../examples/loggers/ghostlap_log.h"

struct German : std::numpunct<char> {
  char do_decimal_point() const override { return ','; }
  char do_thousands_sep() const override { return '.'; }
  std::string do_grouping() const override { return "\3"; }
};

ghostlap::Row rowAt(double time, long long car) {
  ghostlap::Row row;
  row.time = time;
  row.car = car;
  row.truth = row.replica = ghostlap::Pose{1000.5 + 20 * time, 0, 0, 0};
  return row;
}

int main() {
  std::locale::global(std::locale(std::locale::classic(), new German));
  {
    // Unreal's own text is UTF-16.
    ghostlap::Log log(u"odd.csv", ghostlap::Axes::Godot);
    log.write(rowAt(0.5, 4000000000));
    log.write(rowAt(0.5, 4000000000));
    ghostlap::Row row = rowAt(1, 4000000000);
    row.replica = ghostlap::Pose{-NAN, -INFINITY, -0.25, 0};
    row.snapped = true;
    row.bytes = 1200;
    log.write(row);
    row.truth.reset();
    if (!log.write(row) && !log.close()) std::puts(log.error());
  }
  ghostlap::Log unopened("no folder/log.csv", ghostlap::Axes::Map);
  if (!unopened.write(rowAt(0, 0))) std::puts(unopened.error());
  std::fflush(stdout);

  ghostlap::Log crashed("crashed.csv", ghostlap::Axes::Map);
  for (int row = 0; row < 16 * 100; row++) crashed.write(rowAt(row / 16 / 50.0, row % 16));
  std::_Exit(1);
}
